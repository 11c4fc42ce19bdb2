import { rmSync } from 'node:fs';
import { attempt } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import { cacheFileFor, readCacheFile, writeCacheFile } from './cache-files.js';
import { listableNamesIn } from './trees.js';

interface Shard<T> {
  file: string;
  stored: Partial<Record<string, T>>;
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
    const value = shard.used.get(key) ?? shard.stored[key];
    if (value !== undefined) shard.used.set(key, value);
    return value;
  }

  set(group: string, key: string, value: T): void {
    const shard = this.shard(group);
    shard.used.set(key, value);
    shard.changed = true;
  }

  /** Writes what was used, and forgets the rest of its group: a file that is gone leaves no title behind. */
  save(): void {
    for (const shard of this.shards.values()) {
      if (shard.changed || shard.used.size !== Object.keys(shard.stored).length) {
        this.write(shard, Object.fromEntries(shard.used));
      }
    }
  }

  /** For a caller that asked about everything there is. */
  dropUnusedGroups(): void {
    const used = new Set([...this.shards.values()].map((shard) => shard.file));
    for (const name of listableNamesIn(this.folder)) {
      if (!used.has(`${this.folder}/${name}`)) attempt(() => rmSync(`${this.folder}/${name}`));
    }
  }

  forget(group: string, keys: ReadonlySet<string>): void {
    const shard = this.shard(group);
    const entries = Object.entries(shard.stored);
    const kept = entries.filter(([key]) => !keys.has(key));
    if (kept.length < entries.length) this.write(shard, Object.fromEntries(kept));
  }

  private shard(group: string): Shard<T> {
    let shard = this.shards.get(group);
    if (!shard) {
      const file = cacheFileFor(this.folder, group);
      const stored = JSON.parse(attempt(() => readCacheFile(file)?.toString()) ?? '{}') as Shard<T>['stored'];
      shard = { file, stored, used: new Map(), changed: false };
      this.shards.set(group, shard);
    }
    return shard;
  }

  private write(shard: Shard<T>, entries: Shard<T>['stored']): void {
    Object.assign(shard, { stored: entries, changed: false });
    writeCacheFile(shard.file, Buffer.from(JSON.stringify(entries)));
  }
}
