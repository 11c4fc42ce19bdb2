import { isJsonLines } from '../agents/names.js';
import { memoize } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { splitsOf } from '../model/paths.js';
import type { CopyProbes, LooseCopy } from '../model/session-copy.js';
import { digestOfFile } from '../system/digests.js';
import { placeInPack } from '../system/packs/packed-files.js';
import { remainsOf } from '../system/packs/remains.js';
import { fileAt } from '../system/trees.js';
import type { Comparer } from './cached-compare.js';
import { contentsOfPack } from './vault/pack-notes.js';
import { itemsOfPack } from './vault/packed-copy.js';

export function copyProbesFor(loose: readonly LooseCopy[], comparer: Comparer, thorough: boolean): CopyProbes {
  const isSealed = memoize((path: string) => attempt(() => placeInPack(path)?.pack.verify() ?? '') !== undefined);
  return {
    loose,
    remainsOf: memoize((pack: string) => remainsOf(pack, isJsonLines)),
    startsWith: ({ path, kind }, { size, digest }) => kind === 'file' && digestOfFile(path, size) === digest,
    itemsIn(path) {
      const file = attempt(() => fileAt(path));
      return file ? itemsOfPack(file, contentsOfPack(path)) : [];
    },
    // A disk can change a bit and no timestamp, so only a listing goes by an earlier check.
    isWhole: (file) =>
      splitsOf(file.path).length === 0 ||
      (thorough ? isSealed(file.path) : comparer.passes(file, () => isSealed(file.path))),
  };
}
