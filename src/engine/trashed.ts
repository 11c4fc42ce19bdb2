// Sessions in the trash, in a form that can be named like any other.
import { readTranscript } from '../inventory/transcript/reader.js';
import { attempt } from '../model/errors.js';
import type { Inventory } from '../model/inventory.js';
import type { SessionRef } from '../model/plan.js';
import type { TrashEntry } from '../model/trash.js';
import { transcriptIn } from '../rules/manual/restore.js';

export interface TrashedSession extends SessionRef {
  entry: TrashEntry;
  /** Where its transcript is, and where it was. */
  path: string;
  from: string;
  title?: string;
  named?: boolean;
}

/** Oldest first. */
export function trashedSessions({ trash }: Inventory): TrashedSession[] {
  return trash.entries().flatMap((entry) => {
    const transcript = transcriptIn(entry);
    return entry.session && transcript ? { ...entry.session, entry, ...transcript } : [];
  });
}

/** No index holds the name of a removed session, so the transcripts are read; but only if a word is not an id. */
export function withNames(trashed: readonly TrashedSession[], words: readonly string[]): TrashedSession[] {
  if (words.every((word) => /^[0-9a-f-]{8,}$/i.test(word))) return [...trashed];
  return trashed.map((session) => {
    const title = attempt(() => readTranscript(session.path))?.name;
    return { ...session, title, named: title !== undefined };
  });
}
