// The files that a folder's sessions worked on, by which the folder is recognised under another name.
import { readerOf } from '../../agents/index.js';
import { compareText, groupBy, once, unique, uniqueBy } from '../../model/collections.js';
import { isWithin, lastSegment } from '../../model/paths.js';
import { Cache } from '../../system/cache.js';
import type { Scanned, ScanResult } from '../scan-result.js';

const GROUP = 'all';
const MOST_TRANSCRIPTS = 10;
const MOST_FILES = 20;

const cacheIn = (cacheDir: string): Cache<[version: string, files: string[]]> => new Cache(`${cacheDir}/worked-on`);

export class WorkedOnFiles {
  private readonly cache: ReturnType<typeof cacheIn>;

  /** `scanned` is by the transcript's path, and is filled before the first question. */
  constructor(
    cacheDir: string,
    private readonly scanned: ReadonlyMap<string, ScanResult>,
  ) {
    this.cache = cacheIn(cacheDir);
  }

  /** Those of its newest sessions, as paths from the folder. */
  readonly in = (folder: string): string[] => {
    const newestFirst = [...this.byFolder()]
      .flatMap(([cwd, transcripts]) => (isWithin(cwd, folder) ? transcripts : []))
      .sort(([a, x], [b, y]) => (y.reading.newest ?? 0) - (x.reading.newest ?? 0) || compareText(a, b));
    const files: string[] = [];
    for (const [path, scanned] of uniqueBy(newestFirst, ([path]) => lastSegment(path)).slice(0, MOST_TRANSCRIPTS)) {
      if (files.length >= MOST_FILES) break;
      files.push(...this.namedIn(path, scanned).filter((file) => isWithin(file, folder) && !files.includes(file)));
    }
    return files.slice(0, MOST_FILES).map((file) => file.slice(folder.length + 1).normalize('NFC'));
  };

  /** After a whole scan, the cache lets go of the transcripts that are gone. */
  save(isWhole: boolean): void {
    this.cache.save((path) => !isWhole || this.scanned.has(path));
    if (isWhole) this.cache.dropUnusedGroups();
  }

  private readonly byFolder = once(() =>
    groupBy(
      [...this.scanned].filter((entry): entry is [string, Scanned] => 'reading' in entry[1]),
      ([, { reading }]) => reading.relocations?.at(-1) ?? reading.cwd ?? '',
    ),
  );

  private namedIn(path: string, { version }: Scanned): string[] {
    const [known, cached = []] = this.cache.get(GROUP, path) ?? [];
    if (known === version) return cached;
    const files = unique(readerOf(path).toolFilesIn(path));
    this.cache.set(GROUP, path, [version, files]);
    return files;
  }
}

/** A session that is deleted leaves no file's name in the cache. */
export function forgetWorkedOnFiles(cacheDir: string, hasChanged: (transcript: string) => boolean): void {
  cacheIn(cacheDir).forget(GROUP, { has: hasChanged });
}
