// A run's share of the scrub. Damage and loss fail the run that finds them, and no later one: `doctor` goes on from there.
import { lostFromVault } from '../../inventory/vault/lost-archives.js';
import { isFault, markRottenPacks, scrub } from '../../inventory/vault/scrub.js';
import { unique } from '../../model/collections.js';
import type { Notice } from '../../model/plan.js';
import { idOf } from '../../model/session.js';
import type { Progress } from '../../model/stored/saved-state.js';
import type { ScrubRecord } from '../../model/stored/scrub.js';
import { notice } from '../../report/notices/index.js';
import type { Survey } from '../survey.js';

export interface Scrubbed {
  record: ScrubRecord;
  notices: Notice[];
}

/** To be called before planning, since rules must not rely on a rotten pack. Undefined while the vault is away. */
export async function scrubArchive(
  { inventory, saved, now }: Survey,
  progress?: Progress,
): Promise<Scrubbed | undefined> {
  if (!inventory.vault.online) return undefined;
  const before = saved.ledger().scrub;
  const { packs, cursor, hasEndedRound } = await scrub(inventory, { record: before, now, progress });
  // A folder that cannot be listed may hide a pack that has been reported.
  const isBlind = inventory.profiles.some(({ blindSpots }) => blindSpots.length > 0);
  const faults = isBlind ? { ...before?.faults } : {};
  const damaged: string[] = [];
  for (const { key, session, file, condition } of packs) {
    // The scan may have had a note that has rotted from the cache. This makes the plan write it again.
    if (condition === 'note-lost' && session.inVault?.pack) session.inVault.pack.fitsNote = false;
    if (!isFault(condition)) continue;
    faults[key] = { fault: condition, ctimeMs: file.ctimeMs };
    if (!before?.faults[key]) damaged.push(session.id);
  }
  const lost = unique([
    ...lostFromVault(inventory, saved.ledger()).map(idOf),
    ...(isBlind ? (before?.lost ?? []) : []),
  ]);
  const told = new Set(before?.lost);
  const found = { damaged: unique(damaged), lost: lost.filter((id) => !told.has(id)) };
  const record = { at: now, cursor, roundEndedAt: hasEndedRound ? now : before?.roundEndedAt, faults, lost };
  markRottenPacks(inventory, record);
  return {
    record,
    notices: found.damaged.length + found.lost.length > 0 ? [notice('archive-damaged', found)] : [],
  };
}
