// Rules transcripts out by their cached indexes, without opening them.
import { groupBy } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import type { Copy } from '../../model/session.js';
import { isWorthReading, type Search } from './search-session.js';
import { SpeechShard } from './speech-cache.js';
import type { SpeechIndex } from './speech-index.js';

/** The transcripts of one `folder` are usually searched together, so they share a file of the cache. */
export type Filed = Pick<Copy, 'folder' | 'transcript'>;

export class Sieve {
  private readonly ruledOut = new Map<FileInfo, boolean>();
  /** Of the transcripts that are likely, and have one. */
  readonly indexes = new Map<FileInfo, SpeechIndex>();

  constructor(
    readonly search: Search,
    readonly cacheDir: string,
  ) {}

  /** Those that may match. The cache is read once for each transcript, however often it is asked about. */
  readonly likely = <T extends Filed>(copies: readonly T[]): T[] => {
    const unknown = copies.filter(({ transcript }) => !this.ruledOut.has(transcript));
    for (const [folder, members] of groupBy(unknown, (copy) => copy.folder)) {
      const shard = SpeechShard.of(this.cacheDir, folder);
      for (const { transcript } of members) {
        const index = shard.get(transcript);
        const isLikely = !index || isWorthReading(this.search, index);
        this.ruledOut.set(transcript, !isLikely);
        // A copy, since a view would keep the whole shard in memory.
        if (index && isLikely)
          this.indexes.set(transcript, { filter: index.filter.slice(), lines: index.lines.slice() });
      }
    }
    return copies.filter(({ transcript }) => !this.ruledOut.get(transcript));
  };
}
