import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { attempt } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import { listableNamesIn } from './trees.js';

/** Raise it when a cached answer would now come out differently. */
const VERSION = 'sessionctl cache 4';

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
      const file = `${this.folder}/${checksum(group)}`;
      shard = { file, stored: attempt(() => this.read(file)) ?? {}, used: new Map(), changed: false };
      this.shards.set(group, shard);
    }
    return shard;
  }

  private read(file: string): Shard<T>['stored'] | undefined {
    const text = readFileSync(file, 'utf8');
    const json = text.slice(CHECKSUM_LENGTH);
    return text.startsWith(checksum(json)) ? (JSON.parse(json) as Shard<T>['stored']) : undefined;
  }

  private write(shard: Shard<T>, entries: Shard<T>['stored']): void {
    const json = Buffer.from(JSON.stringify(entries));
    const temporary = `${shard.file}.${process.pid}`;
    Object.assign(shard, { stored: entries, changed: false });
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(temporary, checksum(json), { mode: 0o600 });
      appendFileSync(temporary, json);
      renameSync(temporary, shard.file);
    } catch {
      for (const stale of [temporary, shard.file]) attempt(() => rmSync(stale));
    }
  }
}
