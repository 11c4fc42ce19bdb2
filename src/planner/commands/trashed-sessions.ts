// The sessions whose transcripts are in the trash.
import { transcriptName } from '../../agents/claude/slots.js';
import { PROJECTS } from '../../model/slots.js';
import { packName } from '../../inventory/vault/slots.js';
import type { FileInfo } from '../../model/files.js';
import type { Inventory, Probes } from '../../model/inventory.js';
import { lastSegment, PACK_SUFFIX, pathInPack } from '../../model/paths.js';
import type { SessionRef } from '../../model/plan.js';
import { profileOfPath } from '../../model/store-of-path.js';
import type { TrashEntry } from '../../model/stored/trash.js';

export interface TrashedSession extends SessionRef {
  entry: TrashEntry;
  transcript: FileInfo;
  /** Where the transcript was. */
  from: string;
  title?: string;
  named?: boolean;
}

/** Oldest first. */
export function trashedSessions(inventory: Inventory): TrashedSession[] {
  return inventory.trash.entries().flatMap((entry) => {
    const { session, action, rule, folder, paths } = entry;
    // A typed handoff retires the transcript in place, so a transcript in its trash entry is only a safety copy.
    if (!session || (action === 'retire' && rule === null)) return [];
    // Of a stub and a safety copy, the larger has the history.
    const [largest] = paths
      .filter(({ from }) => [transcriptName(session.id), packName(session.id)].includes(lastSegment(from)))
      .flatMap(({ from, stored }) => {
        const transcript = transcriptAt(`${folder}/${stored}`, session.id, inventory.probes);
        return transcript ? { transcript, from } : [];
      })
      .sort((a, b) => b.transcript.size - a.transcript.size);
    if (!largest) return [];
    // What a handoff replaced came from its target, while the entry names its source.
    const profile = profileOfPath(largest.from, inventory)?.primary ?? session.profile;
    return { ...session, ...largest, profile, entry };
  });
}

/** A damaged pack stands in for its transcript, so that it can still be listed, put back and deleted. */
function transcriptAt(path: string, id: string, probes: Probes): FileInfo | undefined {
  const packed = probes
    .treeAt(pathInPack(path, PROJECTS))
    ?.files.find((file) => lastSegment(file.path) === transcriptName(id));
  const file = packed ?? probes.treeAt(path)?.files[0];
  // With a path that leads into it, reading fails instead of taking compressed bytes for an empty conversation.
  return file?.path.endsWith(PACK_SUFFIX) ? { ...file, path: pathInPack(path, transcriptName(id)) } : file;
}
