// `--grep` among the copies of sessions.
import { Grep } from '../../inventory/search/grep.js';
import { compilePattern } from '../../inventory/search/pattern.js';
import { unique } from '../../model/collections.js';
import type { Passage } from '../../model/passage.js';
import type { SessionCopy } from '../../model/session-copy.js';
import type { Context } from '../context.js';
import { toolFilesBeside, transcriptsOf } from './searchables.js';

/** Throws for a bad pattern. */
export function grepFor(patterns: readonly string[], tools: boolean, { places }: Context): Grep {
  return new Grep(patterns.map(compilePattern), tools, places.cacheDir);
}

export async function searchSessions(
  copies: readonly SessionCopy[],
  grep: Grep,
  { progress }: Context,
): Promise<{ hits: Map<SessionCopy, Passage>; unreadable: SessionCopy[] }> {
  const targets = copies.flatMap((copy) =>
    transcriptsOf(copy).map(({ folder, transcript, pack, owner }) => {
      const toolFiles = grep.tools ? [transcript, ...(owner ? [] : toolFilesBeside(copy))] : [];
      return { copy, folder, transcript, pack, owner, toolFiles };
    }),
  );
  const found = await grep.among(targets, progress);
  const hits = new Map([...found.hits].map(([{ copy }, passage]) => [copy, passage]));
  return { hits, unreadable: unique(found.unreadable.map(({ copy }) => copy)).filter((copy) => !hits.has(copy)) };
}
