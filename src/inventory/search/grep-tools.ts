// `--grep --tools` for one session. No index has what tools said, so every file is read. It runs on any thread.
import { weakMemoize } from '../../model/collections.js';
import { readerOf } from '../../agents/index.js';
import type { Passage } from '../../model/passage.js';
import { Matcher } from './matcher.js';
import type { Pattern } from './pattern.js';
import { TimeAllowance, TooSlow } from './time-allowance.js';

export interface ToolsJob {
  search: object;
  patterns: readonly Pattern[];
  /** The transcript comes first. */
  paths: readonly string[];
}

/** The jobs of one search share their `search`, in each thread. */
const allowanceOf = weakMemoize<object, TimeAllowance>(() => new TimeAllowance());

export function grepTools({ search, patterns, paths }: ToolsJob): Passage | 'too slow' | 'unreadable' | undefined {
  const allowance = allowanceOf(search);
  if (allowance.isUsedUp) return 'too slow';
  const matcher = new Matcher(patterns, allowance);
  const sources = patterns.map(({ regex }) => regex.source);
  let outcome: 'unreadable' | undefined;
  for (const path of paths) {
    try {
      readerOf(paths[0] ?? path).readToolTexts(path, sources, matcher.take);
      if (matcher.lacking().length === 0) return matcher.passage();
    } catch (error) {
      if (error instanceof TooSlow) return 'too slow';
      outcome = 'unreadable';
    }
  }
  return outcome;
}
