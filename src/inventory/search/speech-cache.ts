// Keeps the speech indexes in the cache: a file for each group of transcripts, with a table and then the indexes' bytes.
import { rmSync } from 'node:fs';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { isWithin } from '../../model/paths.js';
import { cacheFileFor, readCacheFile, startOfCacheFile, writeCacheFile } from '../../system/cache-files.js';
import { versionOf } from '../../system/cache.js';
import { fileAt, listableNamesIn } from '../../system/trees.js';
import type { ScanResult } from '../incremental-scan.js';
import type { SpeechIndex } from './speech-index.js';

type Row = [path: string, version: string, filterBytes: number, lineBytes: number];

interface Entry extends SpeechIndex {
  version: string;
}

const folderIn = (cacheDir: string): string => `${cacheDir}/speech`;
/** The table is JSON, after its length. */
const TABLE_START = 4;

export class SpeechShard {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly file: string) {
    const bytes = readCacheFile(file);
    if (!bytes) return;
    let position = TABLE_START + bytes.readUInt32LE();
    const next = (length: number): Uint8Array =>
      new Uint8Array(bytes.buffer, bytes.byteOffset + (position += length) - length, length);
    for (const [path, version, filterBytes, lineBytes] of tableIn(bytes))
      this.entries.set(path, { version, filter: next(filterBytes), lines: next(lineBytes) });
  }

  /** Letter case and normal forms can change with Unicode's version, so each version has its own files. */
  static of(cacheDir: string, group: string): SpeechShard {
    return new SpeechShard(cacheFileFor(folderIn(cacheDir), `${process.versions.unicode ?? ''} ${group}`));
  }

  get(transcript: FileInfo): SpeechIndex | undefined {
    const entry = this.entries.get(transcript.path);
    return entry?.version === versionOf(transcript) ? entry : undefined;
  }

  add(indexes: Iterable<readonly [FileInfo, SpeechIndex]>): void {
    for (const [file, index] of indexes) this.entries.set(file.path, { ...index, version: versionOf(file) });
    this.save();
  }

  forget(paths: readonly string[]): void {
    for (const path of paths) this.entries.delete(path);
    this.save();
  }

  private save(): void {
    if (this.entries.size === 0) {
      attempt(() => rmSync(this.file));
      return;
    }
    const entries = [...this.entries];
    const rows = entries.map(([path, { version, filter, lines }]): Row => [path, version, filter.length, lines.length]);
    const [length, table] = [Buffer.alloc(TABLE_START), Buffer.from(JSON.stringify(rows))];
    length.writeUInt32LE(table.length);
    writeCacheFile(this.file, [length, table, Buffer.concat(entries.flatMap(([, it]) => [it.filter, it.lines]))]);
  }
}

function tableIn(bytes: Buffer): Row[] {
  return JSON.parse(bytes.toString('utf8', TABLE_START, TABLE_START + bytes.readUInt32LE())) as Row[];
}

/** Drops the index of each transcript that `isOutdated`. Every scan comes here, so it reads only the tables. */
export function forgetSpeech(cacheDir: string, isOutdated: (path: string, version: string) => boolean): void {
  for (const name of listableNamesIn(folderIn(cacheDir))) {
    const file = `${folderIn(cacheDir)}/${name}`;
    const rows = attempt(() => {
      const length = startOfCacheFile(file, TABLE_START).readUInt32LE();
      return tableIn(startOfCacheFile(file, TABLE_START + length)).filter(([path, version]) =>
        isOutdated(path, version),
      );
    });
    // A file whose table cannot be read is damaged, so its shard is empty and is removed.
    if (rows?.length !== 0) new SpeechShard(file).forget(rows?.map(([path]) => path) ?? []);
  }
}

/** After a scan of every store. Only the trash is looked at again: any other path may be on a mount that is dead. */
export function forgetUnscannedSpeech(
  cacheDir: string,
  scanned: ReadonlyMap<string, ScanResult>,
  trashRoot: string,
): void {
  forgetSpeech(cacheDir, (path, version) => {
    if (isWithin(path, trashRoot)) return !attempt(() => fileAt(path));
    const result = scanned.get(path);
    return !result || 'problem' in result || result.version !== version;
  });
}
