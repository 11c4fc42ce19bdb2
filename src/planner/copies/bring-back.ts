// How any copy of a session gets into a profile, in one plan.
import { arrivalsAt } from '../../actions/copies/arrivals.js';
import { copyRestoreAction } from '../../actions/restore-copy.js';
import { containsAll } from '../../model/files.js';
import type { Profile } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { DraftWork, Work } from '../../model/plan.js';
import { mainCopy } from '../../model/session.js';
import { isMainCopy, type SessionCopy } from '../../model/session-copy.js';
import { bySlot, containsTranscripts, ownFiles, problemIn } from '../../model/session-files.js';
import { notice } from '../../report/notices/index.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';
import { IN_THE_WAY, refusal, restoreFromTrash, restoreFromVault, successorOf } from '../commands/restore.js';
import { hasVanished } from '../notices.js';
import { copiesOutsideTrash } from './every-copy.js';
import { numberOf } from './find-copies.js';
import { canBeRead, contains } from './order.js';

/** What left this very profile returns the way it went. Any other copy is copied, and stays where it is. */
export function bringBack(copy: SessionCopy, target: string, force: boolean, input: PlanInput): Work {
  const { inventory } = input;
  const { owner, trashed, profile, place, isSetAside } = copy;
  const isHome = profile === target;
  if (isHome && place === 'profile')
    return owner && isMainCopy(copy) && hasVanished(owner, inventory)
      ? restoreFromVault(owner, force, input)
      : { actions: [], notices: [] };
  const newer = force ? undefined : refusalForNewerWork(copy, target, input);
  if (newer) return newer;
  if (isHome && owner && isMainCopy(copy)) return restoreFromVault(owner, force, input);
  const isFromProfile = trashed && !isSetAside && !isWithin(trashed.from, inventory.vault.root);
  if (isHome && isFromProfile) return restoreFromTrash(trashed, force, input);
  const found = inventory.profiles.find(({ name }) => name === target);
  const { drafts, notices } = found
    ? restoreByCopying(copy, found, force, input)
    : refusal(copy.id, `there is no profile ${target} now`);
  return { actions: buildActions(drafts, inventory), notices };
}

/** The usual refusal offers `--force`, which would here put the newest work in the trash. */
function refusalForNewerWork(copy: SessionCopy, profile: string, input: PlanInput): Work | undefined {
  const { inventory } = input;
  if (!successorOf({ id: copy.id, profile }, inventory)) return undefined;
  const isNewerWork = (rival: SessionCopy): boolean =>
    rival.profile === profile &&
    rival.place === 'profile' &&
    rival.session().lastActive > copy.session().lastActive &&
    !contains(rival, copy, inventory);
  if (!copiesOutsideTrash(inventory, (id) => id === copy.id).some(isNewerWork)) return undefined;
  return { actions: [], notices: [notice('newer-work-in-profile', { session: copy.id, copy: numberOf(copy, input) })] };
}

function restoreByCopying(copy: SessionCopy, target: Profile, force: boolean, input: PlanInput): DraftWork {
  const { inventory } = input;
  const { probes } = inventory;
  const { id, transcript } = copy;
  const session = copy.session();
  if (target.availability !== 'online')
    return refusal(id, `the profile ${target.name} (${target.path}) is ${target.availability}`);
  const problem = canBeRead(copy, inventory) ? problemIn(session) : `${transcript.path} cannot be read`;
  if (problem !== undefined) return refusal(id, problem);

  const rival = successorOf({ id, profile: target.name }, inventory);
  const there = rival?.inProfile;
  if (there && containsTranscripts(there, mainCopy(session), probes)) return { drafts: [], notices: [] };
  if (there && !force && !containsAll(probes.compare(transcript, there.transcript))) return refusal(id, IN_THE_WAY);
  if (inventory.runningIds.has(id)) return refusal(id, 'a running client has it open');
  // The client finds neither of two transcripts that have one id, so the one that is there decides the folder.
  const { folder } = there ?? mainCopy(session);
  const files = ownFiles(session, probes).filter(({ item }) => item.role !== 'retired');
  const arrivals = arrivalsAt({ store: target.store, folder, files: bySlot(there?.items) }, files, probes);
  if (arrivals.some(({ item }) => target.store.isLinked(item.slot, folder)))
    return refusal(id, `a folder that it needs in ${target.name} is a symbolic link`);
  return { drafts: [copyRestoreAction({ copy, target, folder, arrivals, rival }, input)], notices: [] };
}
