import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { attempt } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import { folderOf } from '../model/paths.js';
import { withRegularFile } from './open-files.js';
import { listableNamesIn } from './trees.js';

/** Raise it when a cached answer would now come out differently. */
const VERSION = 'sessionctl cache 5';

interface Shard<T> {
  file: string;
  stored: Partial<Record<string, T>>;
  /** The entries that this process asked for or set. */
  used: Map<string, T>;
  changed: boolean;
}

const checksum = (text: string | Buffer): string => createHash('sha1').update(VERSION).update(text).digest('hex');
const CHECKSUM_LENGTH = 40;

/** Changes whenever the file's bytes may have. The ctime gives away a rewrite that put the mtime back. */
export function versionOf({ ino, size, mtimeMs, ctimeMs }: FileInfo): string {
  return `${ino}:${size}:${Math.floor(mtimeMs * 1000)}:${Math.floor(ctimeMs * 1000)}`;
}

export const cacheFileFor = (folder: string, group: string): string => `${folder}/${checksum(group)}`;

/** Undefined for a file that is missing or damaged. */
export function readCacheFile(file: string): Buffer | undefined {
  const bytes = attempt(() => readFileSync(file));
  const content = bytes?.subarray(CHECKSUM_LENGTH);
  return content && bytes?.toString('latin1', 0, CHECKSUM_LENGTH) === checksum(content) ? content : undefined;
}

/** The first bytes of the content, unchecked. */
export function startOfCacheFile(file: string, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(
    0,
    withRegularFile(file, (fd) => readSync(fd, bytes, 0, length, CHECKSUM_LENGTH)),
  );
}

/** If it cannot be written, the old file is removed. */
export function writeCacheFile(file: string, content: Buffer): void {
  const temporary = `${file}.${process.pid}`;
  try {
    mkdirSync(folderOf(file), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, checksum(content), { mode: 0o600 });
    appendFileSync(temporary, content);
    renameSync(temporary, file);
  } catch {
    for (const stale of [temporary, file]) attempt(() => rmSync(stale));
  }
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
