// The one place that decides what happens when a file arrives where another may be.
import { agentOfFile, isPlanSlot } from '../../agents/names.js';
import { HABITS } from '../../model/agents.js';
import { containsAll, type FileInfo, isSameInode } from '../../model/files.js';
import type { Probes, Store } from '../../model/inventory.js';
import { type FilesBySlot, identityOf, type Placed, plannedStamp } from '../../model/session-files.js';
import type { DropStep, Step, TrashStep } from '../../model/step.js';

export interface Destination {
  store: Store;
  folder: string;
  /** What the session has there already, by slot. */
  files: FilesBySlot;
}

export interface Arrival extends Placed {
  to: string;
  existing: FileInfo | undefined;
  /** `contained`: the existing file contains it. `diverged`: each has something that the other lacks. */
  fate: 'new' | 'newer' | 'contained' | 'diverged';
}

export function arrivalsAt(
  { store, folder, files }: Destination,
  placed: readonly Placed[],
  probes: Probes,
): Arrival[] {
  return placed.map(({ slot, item, file }) => {
    const known = files.get(slot);
    if (known) {
      const fate = fateOf(slot, file, known, probes);
      // A newer transcript that takes the place of another form of itself keeps its own.
      const to =
        fate === 'newer' && identityOf({ slot, role: item.role }) !== slot ? store.locate(slot, folder) : known.path;
      return { slot, item, file, to, existing: known, fate };
    }
    const to = store.locate(slot, folder);
    const tree = probes.treeAt(to);
    const existing = tree?.files.find(({ path }) => path === to);
    const fate = existing ? fateOf(slot, file, existing, probes) : tree ? 'diverged' : 'new';
    return { slot, item, file, to, existing, fate };
  });
}

function fateOf(slot: string, file: FileInfo, existing: FileInfo, probes: Probes): Arrival['fate'] {
  const comparison = probes.compare(existing, file);
  if (containsAll(comparison)) return 'contained';
  if (comparison.relation === 'behind') return 'newer';
  const isRewritten = isPlanSlot(slot) || probes.isVolatile(file.path);
  return isRewritten && file.mtimeMs >= existing.mtimeMs ? 'newer' : 'diverged';
}

export function isWanted({ fate }: Arrival): boolean {
  return fate === 'new' || fate === 'newer';
}

/** The transcript comes last, so that a client never finds it without its side files. */
export function copySteps(arrivals: readonly Arrival[], probes: Probes, link: boolean): Step[] {
  return arrivals
    .filter(isWanted)
    .reverse()
    .flatMap(({ file, to, existing }): Step[] => [
      ...(existing ? [discard(existing, file, probes)] : []),
      { op: 'copy', from: file.path, to, ...(link && !HABITS[agentOfFile(file.path)].rewritesTranscripts && { link }) },
    ]);
}

/** Removes a file: outright if the twin has its every byte, else by way of the trash. */
export function discard(file: FileInfo, twin: FileInfo | undefined, probes: Probes): DropStep | TrashStep {
  const comparison = twin && probes.compare(twin, file);
  if (!twin || !comparison?.byBytes || !containsAll(comparison)) return trashFile(file);
  const was = { size: file.size, mtimeMs: file.mtimeMs, linked: isSameInode(file, twin) };
  return { op: 'drop', path: file.path, twin: twin.path, was };
}

export function trashFile(file: FileInfo): TrashStep {
  return { op: 'trash', path: file.path, stamp: plannedStamp({ files: [file] }) };
}
