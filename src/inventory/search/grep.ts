// `--grep`: the indexes rule out most sessions, and regular expressions are tried on the rest.
import { sumBy } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import type { Passage } from '../../model/passage.js';
import type { Progress } from '../../model/stored/saved-state.js';
import { runJobs } from '../threads/run-jobs.js';
import { Indexes, type Searchable } from './indexes.js';
import { Matcher } from './matcher.js';
import { mayMeet, type Pattern } from './pattern.js';
import { TimeAllowance, TooSlow } from './time-allowance.js';
import { isSpeech, kindOf } from './transcript-index.js';

export interface Grepped extends Searchable {
  /** The files whose tool calls and results count too. */
  toolFiles: readonly FileInfo[];
}

export class Grep {
  private readonly indexes: Indexes;

  /** A session must match all the patterns, not necessarily in one message. */
  constructor(
    private readonly patterns: readonly Pattern[],
    readonly tools: boolean,
    cacheDir: string,
  ) {
    this.indexes = new Indexes(cacheDir, (index) => tools || patterns.every((it) => mayMeet(index, it.requirement)));
  }

  readonly likely = <T extends Searchable>(targets: readonly T[]): T[] => this.indexes.likely(targets);

  /** For each hit, the first passage in which the first pattern matches. */
  async among<T extends Grepped>(
    targets: readonly T[],
    progress?: Progress,
  ): Promise<{ hits: Map<T, Passage>; unreadable: T[] }> {
    const { indexes, patterns } = this;
    await indexes.load(targets, progress);
    const allowance = new TimeAllowance();
    const hits = new Map<T, Passage>();
    const open: { target: T; lacking: Pattern[]; passage: Passage | undefined }[] = [];
    for (const target of indexes.likely(targets)) {
      const matcher = new Matcher(patterns, allowance);
      indexes.reading(target, (index) => {
        const { heads } = index;
        for (const [, text] of index.read((at) => isSpeech(kindOf(heads[at])))) if (matcher.take(text)) return;
      });
      const [lacking, passage] = [matcher.lacking(), matcher.passage()];
      if (passage && lacking.length === 0) hits.set(target, passage);
      else if (target.toolFiles.length > 0) open.push({ target, lacking, passage });
    }

    const results = await runJobs(
      'grepTools',
      open.map(({ target, lacking }) => ({
        search: patterns,
        patterns: lacking,
        paths: target.toolFiles.map(({ path }) => path),
      })),
      sumBy(open, ({ target }) => sumBy(target.toolFiles, ({ size }) => size)),
      (done, total) => progress?.('Searching', done, total),
    );
    open.forEach(({ target, passage }, at) => {
      const result = results[at];
      if (result === 'too slow') throw new TooSlow();
      if (result === 'unreadable') indexes.unreadable.add(target.transcript.path);
      else if (result !== undefined) hits.set(target, passage ?? result);
    });
    return { hits, unreadable: targets.filter((it) => !hits.has(it) && indexes.unreadable.has(it.transcript.path)) };
  }
}
