import { rmSync } from 'node:fs';
import { chunked } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import { cacheFileFor, readCacheFile, writeCacheFile } from './cache-files.js';
import { listableNamesIn } from './trees.js';

/** As one text, the facts of 100,000 sessions in one folder would take 250 MB more to write. */
const ENTRIES_PER_LINE = 200;

type Entry<T> = [key: string, value: T];

interface Shard<T> {
  file: string;
  stored: ReadonlyMap<string, T>;
  /** The entries that this process asked for or set. */
  used: Map<string, T>;
  changed: boolean;
}

/** Changes whenever the file's bytes may have. The ctime gives away a rewrite that put the mtime back. */
export function versionOf({ ino, size, mtimeMs, ctimeMs }: FileInfo): string {
  return `${ino}:${size}:${Math.floor(mtimeMs * 1000)}:${Math.floor(ctimeMs * 1000)}`;
}

/** Answers by group and key, a file for each group. A file that is damaged, or cannot be written, is just a miss. */
export class Cache<T> {
  private readonly shards = new Map<string, Shard<T>>();

  constructor(private readonly folder: string) {}

  get(group: string, key: string): T | undefined {
    const shard = this.shard(group);
    const value = shard.used.get(key) ?? shard.stored.get(key);
    if (value !== undefined) shard.used.set(key, value);
    return value;
  }

  set(group: string, key: string, value: T): void {
    const shard = this.shard(group);
    shard.used.set(key, value);
    shard.changed = true;
  }

  /** Writes what was used, and forgets the rest of its group unless it `isCurrent`: a file that is gone leaves no title behind. */
  save(isCurrent?: (key: string) => boolean): void {
    for (const shard of this.shards.values()) {
      if (isCurrent)
        for (const [key, value] of shard.stored) if (!shard.used.has(key) && isCurrent(key)) shard.used.set(key, value);
      if (shard.changed || shard.used.size !== shard.stored.size) this.write(shard, shard.used);
    }
  }

  /** For a caller that asked about everything there is. */
  dropUnusedGroups(): void {
    const used = new Set([...this.shards.values()].map((shard) => shard.file));
    for (const name of listableNamesIn(this.folder)) {
      if (!used.has(`${this.folder}/${name}`)) attempt(() => rmSync(`${this.folder}/${name}`));
    }
  }

  forget(group: string, keys: Pick<ReadonlySet<string>, 'has'>): void {
    const shard = this.shard(group);
    const kept = [...shard.stored].filter(([key]) => !keys.has(key));
    if (kept.length < shard.stored.size) this.write(shard, new Map(kept));
  }

  private shard(group: string): Shard<T> {
    let shard = this.shards.get(group);
    if (!shard) {
      const file = cacheFileFor(this.folder, group);
      shard = { file, stored: new Map(entriesIn<T>(file)), used: new Map(), changed: false };
      this.shards.set(group, shard);
    }
    return shard;
  }

  /** Where entries were only added, the lines of the others are kept as they are. */
  private write(shard: Shard<T>, entries: ReadonlyMap<string, T>): void {
    const { file, stored } = shard;
    const added = [...entries].filter(([key, value]) => stored.get(key) !== value);
    const kept = entries.size === stored.size + added.length && stored.size > 0 ? readCacheFile(file) : undefined;
    const lines = chunked(kept ? added : [...entries], ENTRIES_PER_LINE).map(lineOf);
    writeCacheFile(file, kept ? [kept, ...lines] : lines);
    Object.assign(shard, { stored: new Map(entries), changed: false });
  }
}

/** In ASCII, which is read several times as fast as UTF-8. */
function lineOf(entries: readonly Entry<unknown>[]): Buffer {
  const escape = (it: string): string => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return Buffer.from(`${JSON.stringify(entries).replace(/[\x80-\uffff]/g, escape)}\n`, 'latin1');
}

function* entriesIn<T>(file: string): Generator<Entry<T>> {
  const bytes = readCacheFile(file) ?? Buffer.alloc(0);
  for (let start = 0, end; (end = bytes.indexOf('\n', start)) >= 0; start = end + 1)
    yield* JSON.parse(bytes.toString('latin1', start, end)) as Entry<T>[];
}
