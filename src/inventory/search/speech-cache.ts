// Keeps the line indexes in the cache: a file for each group of transcripts, with a table and then the indexes' bytes.
import { rmSync } from 'node:fs';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { isWithin } from '../../model/paths.js';
import { cacheFileFor, readCacheFile, startOfCacheFile, writeCacheFile } from '../../system/cache-files.js';
import { versionOf } from '../../system/cache.js';
import { fileAt, listableNamesIn } from '../../system/trees.js';
import type { ScanResult } from '../scan-result.js';
import type { LineData } from './line-index.js';

/** `part` is empty for the transcript itself, and else names a subagent's transcript and its version. */
type Row = [path: string, version: string, part: string, ...lengths: number[]];

interface Stored {
  path: string;
  version: string;
  part: string;
  data: LineData;
}

/** A subagent's index goes with that of its session, since a scan looks only at the session's transcript. */
export interface Filed {
  transcript: FileInfo;
  owner?: FileInfo;
}

const partOf = ({ transcript, owner }: Filed): string => (owner ? `${transcript.path} ${versionOf(transcript)}` : '');

const folderIn = (cacheDir: string): string => `${cacheDir}/speech`;
/** The table is JSON, after its length. */
const TABLE_START = 4;

export class LineShard {
  private readonly stored = new Map<string, Stored>();

  constructor(private readonly file: string) {
    const bytes = readCacheFile(file);
    if (!bytes) return;
    let position = TABLE_START + bytes.readUInt32LE();
    const next = (length: number): Uint8Array =>
      new Uint8Array(bytes.buffer, bytes.byteOffset + (position += length) - length, length);
    for (const [path, version, part, ...lengths] of tableIn(bytes))
      this.stored.set(path + part, { path, version, part, data: lengths.map(next) as LineData });
  }

  /** Letter case and normal forms can change with Unicode's version, so each version has its own files. */
  static of(cacheDir: string, group: string): LineShard {
    return new LineShard(cacheFileFor(folderIn(cacheDir), `${process.versions.unicode ?? ''} ${group}`));
  }

  get(target: Filed): LineData | undefined {
    const main = target.owner ?? target.transcript;
    const found = this.stored.get(main.path + partOf(target));
    return found?.version === versionOf(main) ? found.data : undefined;
  }

  add(indexes: Iterable<{ target: Filed; data: LineData }>): void {
    for (const { target, data } of indexes) {
      const [main, part] = [target.owner ?? target.transcript, partOf(target)];
      this.stored.set(main.path + part, { path: main.path, version: versionOf(main), part, data });
    }
    this.save();
  }

  forget(paths: ReadonlySet<string>): void {
    for (const [key, { path }] of this.stored) if (paths.has(path)) this.stored.delete(key);
    this.save();
  }

  private save(): void {
    if (this.stored.size === 0) {
      attempt(() => rmSync(this.file));
      return;
    }
    const all = [...this.stored.values()];
    const rows = all.map(({ path, version, part, data }): Row => [path, version, part, ...data.map((it) => it.length)]);
    const [length, table] = [Buffer.alloc(TABLE_START), Buffer.from(JSON.stringify(rows))];
    length.writeUInt32LE(table.length);
    writeCacheFile(this.file, [length, table, Buffer.concat(all.flatMap(({ data }) => data))]);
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
    if (rows?.length !== 0) new LineShard(file).forget(new Set(rows?.map(([path]) => path)));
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
