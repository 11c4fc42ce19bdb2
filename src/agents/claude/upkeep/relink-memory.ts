// A project's memory follows it to its new path.
import { newAction } from '../../../actions/new-action.js';
import { reasonFor, type Relocation, type Route } from '../../../actions/relink.js';
import { unique } from '../../../model/collections.js';
import { treeBytes } from '../../../model/files.js';
import type { Inventory, Profile } from '../../../model/inventory.js';
import { folderOf, isWithin } from '../../../model/paths.js';
import type { Draft } from '../../../model/plan.js';
import { mainCopy } from '../../../model/session.js';
import { plannedStamp } from '../../../model/session-files.js';
import type { Step } from '../../../model/step.js';
import { MEMORY_SLOT } from '../slots.js';
import { MemoryMerger } from './project-memory.js';

export function relinkMemory(
  { name, store }: Profile,
  relocations: readonly Relocation[],
  route: Route,
  inventory: Inventory,
): Draft[] {
  const { probes } = inventory;
  const moving = new Map(relocations.map(({ session, folder }) => [session, folder]));
  const sessions = inventory.sessions.filter(({ profile }) => profile === name);
  const newFolders = new Map(
    foldersAbove(relocations, route).map((path) => [
      probes.folderFor(path),
      probes.folderFor(route.to + path.slice(route.from.length)),
    ]),
  );
  // Another project may share an old folder's name, and with it the memory.
  const inUse = new Set<string>();
  for (const session of sessions) {
    const newFolder = moving.get(session);
    if (newFolder === undefined || newFolder === mainCopy(session).folder) inUse.add(mainCopy(session).folder);
    else newFolders.set(mainCopy(session).folder, newFolder);
  }

  const merger = new MemoryMerger(probes);
  const filled = new Set<string>();
  return [...newFolders].flatMap(([oldFolder, newFolder]): Draft | [] => {
    const memory = oldFolder === newFolder ? undefined : probes.treeAt(store.locate(MEMORY_SLOT, oldFolder));
    if (!memory || filled.has(newFolder)) return [];
    filled.add(newFolder);
    const target = store.locate(MEMORY_SLOT, newFolder);
    const steps: Step[] =
      inUse.has(oldFolder) || probes.treeAt(target)
        ? merger.merge(memory.path, target, 'relinked').steps
        : [{ op: 'move', from: memory.path, to: target, stamp: plannedStamp(memory) }];
    if (steps.length === 0) return [];
    return newAction({
      type: 'memory',
      reason: reasonFor(route),
      profile: name,
      bytes: treeBytes(memory),
      effect: 'moved',
      steps,
      vacate: [folderOf(memory.path)],
    });
  });
}

/** Memory is kept under a repository's root, where no session need have started. */
function foldersAbove(relocations: readonly Relocation[], { from, to }: Route): string[] {
  const isMoving = (path: string): boolean =>
    path !== from && isWithin(path, from) && !(isWithin(to, from) && isWithin(path, to));
  const upFrom = (path: string): string[] => (isMoving(path) ? [path, ...upFrom(folderOf(path))] : []);
  return unique([from, ...relocations.flatMap(({ session }) => upFrom(session.project ?? from))]);
}
