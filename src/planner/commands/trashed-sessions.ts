// The sessions whose transcripts are in the trash.
import { isTranscriptOf, JSON_LINES, TRANSCRIPT_FOLDERS } from '../../agents/names.js';
import { groupBy, uniqueBy } from '../../model/collections.js';
import type { TrashedSession } from '../../model/session-copy.js';
import { packName } from '../../inventory/vault/slots.js';
import type { FileInfo } from '../../model/files.js';
import type { Inventory, Probes } from '../../model/inventory.js';
import { isPackPath, isWithin, lastSegment, pathInPack } from '../../model/paths.js';
import { profileOfPath } from '../../model/store-of-path.js';

/** One for each trash entry, oldest first. Of a stub and a safety copy, the larger has the history. */
export function trashedSessions(inventory: Inventory): TrashedSession[] {
  return [...groupBy(trashedTranscripts(inventory), ({ entry }) => entry).values()].map((group) =>
    group.reduce((largest, it) => (it.transcript.size > largest.transcript.size ? it : largest)),
  );
}

export function trashedTranscripts(inventory: Inventory, isWanted?: (id: string) => boolean): TrashedSession[] {
  return inventory.trash.entries().flatMap((entry) => {
    const { session, action, rule, folder, paths } = entry;
    // A typed handoff retires the transcript in place, so a transcript in its trash entry is only a safety copy.
    if (!session || isWanted?.(session.id) === false || (action === 'retire' && rule === null)) return [];
    // Of a session's several transcripts in one store, the first stands for all.
    const firsts = uniqueBy(
      paths.filter(({ from }) => isTranscriptOf(from, session.id)),
      ({ from }) => isWithin(from, inventory.vault.root),
    );
    return paths.flatMap(({ from, stored }) => {
      if (!firsts.some((it) => it.from === from) && lastSegment(from) !== packName(session.id)) return [];
      const transcript = transcriptAt(`${folder}/${stored}`, session.id, inventory.probes);
      // What a handoff replaced came from its target, while the entry names its source.
      const profile = profileOfPath(from, inventory)?.primary ?? session.profile;
      return transcript ? { ...session, transcript, from, profile, entry } : [];
    });
  });
}

/** `path` is a transcript or a pack. A damaged pack stands in for its transcript, so that it can be listed, put back and deleted. */
export function transcriptAt(path: string, id: string, probes: Probes): FileInfo | undefined {
  const inPack = (folder: string): readonly FileInfo[] => probes.treeAt(pathInPack(path, folder))?.files ?? [];
  const packed = TRANSCRIPT_FOLDERS.flatMap(inPack).find((file) => isTranscriptOf(file.path, id));
  const file = packed ?? probes.treeAt(path)?.files[0];
  // With a path that leads into it, reading fails instead of taking compressed bytes for an empty conversation.
  return file && isPackPath(file.path) ? { ...file, path: pathInPack(path, id + JSON_LINES) } : file;
}
