// Gets the index of each transcript: from the vault, from the cache, or by reading it.
import { groupBy, sumBy } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { Pack } from '../../model/session.js';
import type { Progress } from '../../model/stored/saved-state.js';
import { runJobs } from '../threads/run-jobs.js';
import { LineShard } from './speech-cache.js';
import { type LineData, LineIndex } from './line-index.js';
import { NO_ENTRIES, type TranscriptIndex } from './transcript-index.js';
import { packedIndexes } from './vault-index.js';

export interface Searchable {
  /** The transcripts of one folder are usually searched together, so they share a file of the cache. */
  folder: string;
  transcript: FileInfo;
  /** The pack that it is in. */
  pack?: Pick<Pack, 'file'>;
  /** For a subagent's transcript: that of its session. */
  owner?: FileInfo;
}

export class Indexes {
  /** Null for a transcript that was looked up, and has no index yet. */
  private readonly known = new Map<string, TranscriptIndex | null>();
  private readonly inVault = packedIndexes();
  /** The transcripts that could not be read. */
  readonly unreadable = new Set<string>();

  /** An index that is not `isLikely` to have a match is let go at once, so that memory follows the matches. */
  constructor(
    private readonly cacheDir: string,
    private readonly isLikely: (index: TranscriptIndex) => boolean,
  ) {}

  /** Those that may match, as far as is known without reading a transcript. */
  likely<T extends Searchable>(targets: readonly T[]): T[] {
    const unknown = targets.filter(({ transcript, pack }) => {
      if (this.known.has(transcript.path)) return false;
      const packFile = pack?.file.files[0];
      const index = packFile && this.inVault(transcript, packFile);
      if (index) this.known.set(transcript.path, this.isLikely(index) ? index : NO_ENTRIES);
      return !index;
    });
    for (const [folder, members] of groupBy(unknown, (it) => it.folder)) {
      const shard = LineShard.of(this.cacheDir, folder);
      for (const target of members) this.keep(target, shard.get(target));
    }
    return targets.filter(({ transcript }) => this.known.get(transcript.path) !== NO_ENTRIES);
  }

  /** Reads the transcripts that have no index, on threads if they are large. */
  async load(targets: readonly Searchable[], progress?: Progress): Promise<void> {
    const missing = this.likely(targets).filter(({ transcript }) => this.known.get(transcript.path) === null);
    // Largest first, so that no thread is left alone with a large file at the end.
    missing.sort((a, b) => b.transcript.size - a.transcript.size);
    const files = missing.map(({ transcript }) => transcript);
    const results = await runJobs(
      'lines',
      files,
      sumBy(files, ({ size }) => size),
      (done, total) => progress?.('Reading transcripts', done, total),
    );
    const made = missing.flatMap((target, at) => {
      const data = results[at];
      if (data && !('problem' in data)) return { target, data };
      this.unreadable.add(target.transcript.path);
      return [];
    });
    for (const { target, data } of made) this.keep(target, data);
    for (const [folder, members] of groupBy(made, ({ target }) => target.folder))
      LineShard.of(this.cacheDir, folder).add(members);
  }

  /** For a transcript that was loaded. */
  of({ transcript }: Searchable): TranscriptIndex {
    return this.known.get(transcript.path) ?? NO_ENTRIES;
  }

  /** If `read` fails, the transcript counts as unreadable. */
  reading<R>(target: Searchable, read: (index: TranscriptIndex) => R): R | undefined {
    try {
      return read(this.of(target));
    } catch (error) {
      if (error instanceof UserError) throw error;
      this.unreadable.add(target.transcript.path);
      return undefined;
    }
  }

  private keep({ transcript: { path } }: Searchable, data: LineData | undefined): void {
    if (!data) this.known.set(path, null);
    else if (!this.isLikely(new LineIndex(path, data))) this.known.set(path, NO_ENTRIES);
    // A copy, since a view would keep the whole shard in memory.
    else this.known.set(path, new LineIndex(path, data.map((part) => new Uint8Array(part)) as LineData));
  }
}
