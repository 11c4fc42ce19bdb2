// Sessions in the trash, in a form that can be named like any other.
import { readerOf } from '../../agents/index.js';
import { factsFrom } from '../../agents/reading.js';
import { attempt } from '../../model/errors.js';
import type { Facts } from '../../model/session.js';
import type { TrashedSession } from '../../planner/commands/trashed-sessions.js';

/** No index holds the name of a removed session, so the transcripts are read; but only if a word is not an id. */
export function withNames(trashed: readonly TrashedSession[], words: readonly string[]): TrashedSession[] {
  return words.every((word) => /^[0-9a-f-]{8,}$/i.test(word)) ? [...trashed] : trashed.map(withTitle);
}

export function withTitle(session: TrashedSession): TrashedSession {
  const { title, named } = factsInTrash(session);
  return { ...session, title, named };
}

/** A transcript that cannot be read has the facts of an empty one. */
export function factsInTrash({ transcript: { path, mtimeMs } }: TrashedSession): Facts {
  return factsFrom(attempt(() => readerOf(path).read(path)) ?? { turns: 0 }, mtimeMs);
}
