// `sessionctl restore`: from the vault, or from the trash. Neither overwrites newer work.
import { type Arrival, arrivalsAt } from '../../actions/copies/arrivals.js';
import { canLinkFromVault, isRestored } from '../../actions/copies/from-vault.js';
import { followActions, transcriptsOf, trashRestoreAction, vaultRestoreAction } from '../../actions/restore.js';
import { afterUnpacking, asUnpacked } from '../../actions/unpack.js';
import type { TrashedSession } from '../../model/session-copy.js';
import { IN_PROJECT } from '../../model/slots.js';
import { pointerIn } from '../../inventory/vault/slots.js';
import { uniqueBy } from '../../model/collections.js';
import { containsAll, type FileInfo } from '../../model/files.js';
import { type Inventory, type Probes, type Profile, profileNamed } from '../../model/inventory.js';
import type { DraftWork, Work } from '../../model/plan.js';
import { type Item, mainCopy, type Session } from '../../model/session.js';
import { bySlot, lostFiles, type Placed, placedIn, problemIn } from '../../model/session-files.js';
import { whyAway } from '../../model/store-of-path.js';
import { whyUnplaced } from '../../model/stored/relocation.js';
import { wasSetAside } from '../../model/stored/trash.js';
import { notice } from '../../report/notices/index.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';

export const refusal = (session: string, cause: string): DraftWork => ({
  drafts: [],
  notices: [notice('not-restored', { session, cause })],
});

export const IN_THE_WAY = 'its profile has a transcript with other work. Pass --force to move that to the trash';

export function restoreFromVault(session: Session, force: boolean, input: PlanInput): Work {
  const { inventory } = input;
  const { pack, transcript } = session.inVault ?? {};
  if (pack && transcript && (pack.isDamaged || inventory.copies?.isWhole(transcript) === false))
    return {
      actions: [],
      notices: [notice('not-restored-from-damage', { session: session.id, pack: pack.file.path })],
    };
  // On the profile's own disk, one unpacking serves both the profile and the safety copy. Any other vault is only read.
  const isShared = canLinkFromVault(session, inventory);
  const { drafts, notices } = draftFromVault(isShared ? asUnpacked(session, inventory) : session, force, input);
  return {
    actions: buildActions(isShared ? afterUnpacking(session, inventory, () => drafts) : drafts, inventory),
    notices,
  };
}

export function whyNotOnline({ name, path, availability }: Profile): string | undefined {
  return availability === 'online' ? undefined : `the profile ${name} (${path}) is ${availability}`;
}

/** The files that return, each with its slot in a profile. Of two in one slot, the pack's counts. */
export function placedForRestore(items: readonly Item[]): Placed[] {
  return inProfileSlots(uniqueBy(placedIn(items.filter(isRestored)), ({ slot }) => slot));
}

function inProfileSlots(files: readonly Placed[]): Placed[] {
  return files.map((it) => (it.item.role === 'borrowed' ? { ...it, slot: IN_PROJECT + pointerIn(it.slot) } : it));
}

function draftFromVault(session: Session, force: boolean, input: PlanInput): DraftWork {
  const { inventory } = input;
  const { probes } = inventory;
  const profile = profileNamed(inventory, session.profile);
  const problem = whyNotOnline(profile) ?? problemIn(session);
  if (problem !== undefined) return refusal(session.id, problem);
  const { folder, items, transcript } = mainCopy(session);
  const rival = session.inProfile ? undefined : successorOf(session, inventory);
  if (rival && containsAll(probes.compare(mainCopy(rival).transcript, transcript)))
    return follow(session, rival, inventory);
  if (rival && !force && !mayReplace(transcript, rival, probes)) return refusal(session.id, IN_THE_WAY);
  const placed = session.standing === 'present' ? inProfileSlots(lostFiles(session, probes)) : placedForRestore(items);
  const found = arrivalsAt({ store: profile.store, folder, files: bySlot(session.inProfile?.items) }, placed, probes);
  const isStub = ({ item, fate }: Arrival): boolean => item.role === 'transcript' && fate === 'diverged';
  if (found.some(isStub) && !force) return refusal(session.id, IN_THE_WAY);
  const arrivals = found.map((arrival) => (isStub(arrival) ? { ...arrival, fate: 'newer' as const } : arrival));
  const action = vaultRestoreAction(session, arrivals, rival, input);
  const needsIdle = action.guards.some(({ check }) => check === 'idle');
  if (needsIdle && session.running) return refusal(session.id, 'a running client has it open');
  return { drafts: [action], notices: [] };
}

/** For a session that seems to have vanished, and was only moved to another project folder. */
function follow(session: Session, moved: Session, inventory: Inventory): DraftWork {
  const { folder } = mainCopy(moved);
  const drafts = followActions(session, folder, inventory);
  return { drafts, notices: [notice('only-moved', { session: session.id, folder, copyFollows: drafts.length > 0 })] };
}

function mayReplace(transcript: FileInfo, rival: Session, probes: Probes): boolean {
  return transcriptsOf(rival).every((other) => containsAll(probes.compare(transcript, other)));
}

/** The profile's transcript with that id, in any project folder: given two, the client resumes neither. */
export function successorOf(
  { id, profile }: Pick<Session, 'id' | 'profile'>,
  { sessions }: Inventory,
): Session | undefined {
  return sessions.find((session) => session.id === id && session.profile === profile && session.inProfile);
}

/** Whether the profile already has every message of the trashed transcript. */
export function isSuperseded(trashed: TrashedSession, inventory: Inventory): boolean {
  const successor = successorOf(trashed, inventory);
  if (!successor) return false;
  // A second `restore` must not bring back the transcript that the first one replaced.
  if (wasSetAside(trashed.entry)) return true;
  return containsAll(inventory.probes.compare(mainCopy(successor).transcript, trashed.transcript));
}

export function restoreFromTrash(trashed: TrashedSession, force: boolean, input: PlanInput): Work {
  const { drafts, notices } = draftFromTrash(trashed, force, input);
  return { actions: buildActions(drafts, input.inventory), notices };
}

function draftFromTrash(trashed: TrashedSession, force: boolean, input: PlanInput): DraftWork {
  const { inventory } = input;
  const { probes } = inventory;
  const { id, profile, entry } = trashed;
  const away =
    whyUnplaced(entry) ??
    whyAway(
      entry.paths.map(({ from }) => from),
      inventory,
    );
  if (away !== undefined) return refusal(id, away);
  if (isSuperseded(trashed, inventory)) return refusal(id, `${profile} has a newer copy than the trash`);
  const rival = successorOf(trashed, inventory);
  if (rival && !force && !mayReplace(trashed.transcript, rival, probes)) return refusal(id, IN_THE_WAY);
  if (inventory.runningIds.has(id)) return refusal(id, 'a running client has it open');

  const trees = entry.paths.toReversed().map(({ stored }) => probes.treeAt(`${entry.folder}/${stored}`));
  const problem = trees.find((tree) => tree?.problem !== undefined)?.problem;
  if (problem !== undefined) return refusal(id, problem);
  return { drafts: [trashRestoreAction(trashed, rival, input)], notices: [] };
}
