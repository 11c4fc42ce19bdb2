import { once } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { type Comparison, type FileInfo, isSameInode } from '../model/files.js';
import { Cache, versionOf } from '../system/cache.js';
import type { ScanResult } from './scan-result.js';
import { compareFiles, DIVERGED, SAME } from './compare.js';

const GROUP = 'comparisons-by-content';

/** Compares files for a plan without rereading them every night. Whatever is then removed is compared again. */
export class Comparer {
  private readonly cache: Cache<Comparison>;

  constructor(
    cacheDir: string,
    /** Whether a pair with equal size and mtime may be taken for a file and its copy. */
    private readonly mayTrust: (a: FileInfo, b: FileInfo) => boolean,
  ) {
    this.cache = new Cache(`${cacheDir}/${GROUP}`);
  }

  readonly compare = (first: FileInfo, second: FileInfo): Comparison => {
    const [a, b] = [first.plannedFrom ?? first, second.plannedFrom ?? second];
    if (isSameInode(a, b)) return SAME;
    if (a.size === b.size && Math.abs(a.mtimeMs - b.mtimeMs) < 1 && a.kind === b.kind && this.mayTrust(a, b))
      return SAME;
    const key = `${versionOf(a)} ${versionOf(b)}`;
    const known = this.cache.get(GROUP, key);
    if (known) return known;
    const comparison = attempt(() => compareFiles(a, b));
    if (comparison) this.cache.set(GROUP, key, comparison);
    return comparison ?? DIVERGED;
  };

  /** Makes a costly check of one file, unless it has passed and not changed since. */
  passes(file: FileInfo, check: () => boolean): boolean {
    const key = versionOf(file);
    if (!this.cache.get(GROUP, key) && check()) this.cache.set(GROUP, key, SAME);
    return this.cache.get(GROUP, key) !== undefined;
  }

  /** Commands compare different pairs, so what another found out stays while both transcripts are unchanged. */
  save(scanned: ReadonlyMap<string, ScanResult>): void {
    const versions = once(() => new Set([...scanned.values()].flatMap((it) => ('version' in it ? it.version : []))));
    this.cache.save((key) => key.split(' ').every((version) => versions().has(version)));
  }
}
