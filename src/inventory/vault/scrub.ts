// A disk can damage a file without changing its times, so packs are read again in turn, a share in each run.
import { sumBy } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import { type Inventory, profileNamed } from '../../model/inventory.js';
import { mainCopy, type Session } from '../../model/session.js';
import type { Progress } from '../../model/stored/saved-state.js';
import type { PackFault, ScrubRecord } from '../../model/stored/scrub.js';
import { DAY } from '../../model/units.js';
import { runJobs } from '../threads/run-jobs.js';
import type { PackCondition } from './pack-notes.js';
import { DAMAGED_PACK } from './packed-copy.js';
import { packNoteSlot } from './slots.js';

/** Less than a month, so that a few missed nights do not matter. */
const ROUND = 25 * DAY;
/** After a longer pause a run reads no more than this many days' share. */
const LONGEST_CATCH_UP = 7 * DAY;
/** A small archive is read whole, which takes a few hundredths of a second. */
const LEAST_SHARE = 8 * 1024 * 1024;
/** Opening a pack and its note takes about as long as reading this much. */
const COST_OF_OPENING = 64 * 1024;

export interface ScrubbedPack {
  /** The id comes first, so that a round takes large and small projects evenly. */
  key: string;
  session: Session;
  file: FileInfo;
  note: string;
  /** Undefined for one that nothing is known to be wrong with, and that was not read now. */
  condition?: PackCondition;
}

export interface Scrub {
  /** All of the vault's, in the order of a round. */
  packs: ScrubbedPack[];
  /** How many were not read now. */
  unread: number;
  /** Where the next run goes on. */
  cursor: string;
  hasEndedRound: boolean;
}

export interface ScrubOptions {
  record: ScrubRecord | undefined;
  now: number;
  everything?: boolean;
  progress?: Progress;
}

export function isFault(condition: PackCondition | undefined): condition is PackFault {
  return condition !== undefined && condition !== 'whole' && condition !== 'note-lost';
}

/** Reads the packs that are next in turn, and those that have changed since the last run. It writes nothing. */
export async function scrub(inventory: Inventory, { record, now, everything, progress }: ScrubOptions): Promise<Scrub> {
  const packs = packsIn(inventory, record);
  const share = everything ? Infinity : shareOf(packs, record, now);
  const { inTurn, ...progressed } = nextInTurn(packs, record, share);
  // These have a share of their own, so that they never hold up the round.
  const doubtful = upTo(
    share,
    packs.filter((pack) => isDoubtful(pack, record)),
  );
  const chosen = [...new Set([...inTurn, ...doubtful])];
  const conditions = await runJobs(
    'checkPack',
    chosen.map(({ file, note }) => ({ pack: file.path, note })),
    sumBy(chosen, costOf),
    (done, total) => progress?.('Checking the archive', done, total),
  );
  chosen.forEach((pack, at) => (pack.condition = conditions[at]));
  return { packs, unread: packs.length - chosen.length, ...progressed };
}

type Sized = Pick<ScrubbedPack, 'key'> & { file: { size: number } };

/** In bytes. It follows the time since the last run, so a round takes as long on any schedule of at least a run a week. */
export function shareOf(packs: readonly Sized[], record: ScrubRecord | undefined, now: number): number {
  const sinceLastRun = Math.min(record ? now - record.at : DAY, LONGEST_CATCH_UP);
  return Math.max(LEAST_SHARE, (sumBy(packs, costOf) * sinceLastRun) / ROUND);
}

export function nextInTurn<P extends Sized>(
  packs: readonly P[],
  record: ScrubRecord | undefined,
  share: number,
): { inTurn: P[] } & Pick<Scrub, 'cursor' | 'hasEndedRound'> {
  const done = packs.findLastIndex(({ key }) => key <= (record?.cursor ?? '')) + 1;
  const inTurn = upTo(share, [...packs.slice(done), ...packs.slice(0, done)]);
  return { inTurn, cursor: inTurn.at(-1)?.key ?? '', hasEndedRound: done + inTurn.length >= packs.length };
}

/** Rules must leave a pack that has rotted alone, as they do one that a scan finds cut short. */
export function markRottenPacks({ sessions }: Inventory, record: ScrubRecord | undefined): void {
  if (!record || Object.keys(record.faults).length === 0) return;
  for (const session of sessions) {
    const pack = session.inVault?.pack;
    if (!pack || recordedFaultOf(session, record) !== 'damaged') continue;
    pack.isDamaged = true;
    if (mainCopy(session).pack) session.unreadable = DAMAGED_PACK;
  }
}

const keyOf = ({ id, profile, inVault }: Session): string => `${id}/${profile}/${inVault?.folder ?? ''}`;
const fileOf = ({ inVault }: Session): FileInfo | undefined => inVault?.pack?.file.files[0];
const costOf = ({ file }: Sized): number => file.size + COST_OF_OPENING;

function recordedFaultOf(session: Session, record: ScrubRecord | undefined): PackFault | undefined {
  const found = record?.faults[keyOf(session)];
  return found?.ctimeMs === fileOf(session)?.ctimeMs ? found?.fault : undefined;
}

/** Each with what the scan and earlier runs know of it. */
function packsIn(inventory: Inventory, record: ScrubRecord | undefined): ScrubbedPack[] {
  const packs = inventory.sessions.flatMap((session): ScrubbedPack | [] => {
    const [file, { id, profile, inVault }] = [fileOf(session), session];
    if (!file || !inVault?.pack) return [];
    const { isDamaged, fitsNote } = inVault.pack;
    return {
      key: keyOf(session),
      session,
      file,
      note: profileNamed(inventory, profile).vault.locate(packNoteSlot(id), inVault.folder),
      condition: recordedFaultOf(session, record) ?? (isDamaged ? 'damaged' : fitsNote ? undefined : 'note-lost'),
    };
  });
  return packs.sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** Known damage stays as long as its file does. Any other fault can be mended without touching the pack. */
function isDoubtful({ key, session, file, condition }: ScrubbedPack, record: ScrubRecord | undefined): boolean {
  if (recordedFaultOf(session, record) === 'damaged') return false;
  return condition !== undefined || (record !== undefined && (file.ctimeMs > record.at || key in record.faults));
}

/** The first packs that fill the share. The last may reach past it, so that even the largest gets its turn. */
function upTo<P extends Sized>(share: number, packs: readonly P[]): P[] {
  let spent = 0;
  const end = packs.findIndex((pack) => (spent += costOf(pack)) >= share);
  return packs.slice(0, end < 0 ? undefined : end + 1);
}
