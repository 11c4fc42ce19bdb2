// What a session takes on the disk once the rules have packed it.
import { sumBy } from '../../model/collections.js';
import { bytesOf, mainCopy, type Session, storedBytesOf } from '../../model/session.js';
import { TYPICAL_PACK_RATIO } from '../../model/units.js';
import { packingRuleOf } from '../../rules/packing.js';
import type { Ruling } from '../../rules/ruling.js';

export type SizeOnDisk = (ruling: Ruling) => number;

/** Packs to come shrink as much as those among `sessions` have, or as is typical where there are none. */
export function sizeOnDiskLike(sessions: readonly Session[]): SizeOnDisk {
  const packed = sessions.filter((session) => mainCopy(session).pack?.isDamaged === false);
  const unpacked = sumBy(packed, bytesOf);
  const ratio = unpacked > 0 ? unpacked / sumBy(packed, storedBytesOf) : TYPICAL_PACK_RATIO;
  return ({ session, world }) => (packingRuleOf(session, world) ? bytesOf(session) / ratio : storedBytesOf(session));
}
