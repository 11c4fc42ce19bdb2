// The sessions whose transcripts are in the trash.
import { transcriptName } from '../../inventory/claude/slots.js';
import type { FileInfo } from '../../model/files.js';
import type { Inventory } from '../../model/inventory.js';
import { lastSegment } from '../../model/paths.js';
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
      .filter(({ from }) => lastSegment(from) === transcriptName(session.id))
      .flatMap(({ from, stored }) => {
        const transcript = inventory.probes.treeAt(`${folder}/${stored}`)?.files[0];
        return transcript ? { transcript, from } : [];
      })
      .sort((a, b) => b.transcript.size - a.transcript.size);
    if (!largest) return [];
    // What a handoff replaced came from its target, while the entry names its source.
    const profile = profileOfPath(largest.from, inventory)?.primary ?? session.profile;
    return { ...session, ...largest, profile, entry };
  });
}
