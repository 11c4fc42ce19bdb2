// `sessionctl restore`: from the vault, or from the trash. Neither overwrites newer work.
import { daysInForce } from '../../actions/builtin-cleanup.js';
import { type Arrival, arrivalsAt, copySteps, isWanted, trashFile } from '../../actions/copies/arrivals.js';
import { expiresSoon, touchSteps } from '../../actions/copies/fresh-mtimes.js';
import { bySlot, lostFiles, placedIn, problemIn } from '../../actions/copies/session-files.js';
import { presenceGuards } from '../../actions/mark.js';
import { unarchiveSteps } from '../../actions/safety-copy.js';
import { IN_PROJECT } from '../../inventory/claude/slots.js';
import { isVersionSlot, pointerIn } from '../../inventory/vault/slots.js';
import { sumBy, unique } from '../../model/collections.js';
import { type FileInfo, containsAll } from '../../model/files.js';
import { type Inventory, type Probes, profileNamed } from '../../model/inventory.js';
import { folderOf } from '../../model/paths.js';
import { type Action, type Notice, refOf, type Work } from '../../model/plan.js';
import { whyUnplaced } from '../../model/relocation.js';
import { mainCopy, type Session, shortId } from '../../model/session.js';
import { type Guard, type Step, subjectOf, type TrashStep } from '../../model/step.js';
import { MANIFEST_FILE } from '../../model/trash.js';
import type { PlanInput } from '../../rules/world.js';
import { moveInto, moveSafetyCopy } from './moves.js';
import { profileHolding, whyAway } from './store-of-path.js';
import type { TrashedSession } from './trashed-sessions.js';

const refusal = (id: string, why: string): Work => ({
  actions: [],
  notices: [{ kind: 'conflict', session: id, message: `${shortId(id)} is not restored: ${why}.` } satisfies Notice],
});

const IN_THE_WAY = 'its profile has a transcript with other work. Pass --force to move that to the trash';

export function restoreFromVault(session: Session, force: boolean, { inventory, now }: PlanInput): Work {
  const { probes } = inventory;
  const profile = profileNamed(inventory, session.profile);
  if (profile.availability !== 'online')
    return refusal(session.id, `the profile ${profile.name} (${profile.path}) is ${profile.availability}`);
  const problem = problemIn(session);
  if (problem !== undefined) return refusal(session.id, problem);
  const { folder, items, transcript } = mainCopy(session);
  const rival = session.inProfile ? undefined : successorOf(session, inventory);
  if (rival && containsAll(probes.compare(mainCopy(rival).transcript, transcript)))
    return follow(session, rival, inventory);
  if (rival && !force && !mayReplace(transcript, rival, probes)) return refusal(session.id, IN_THE_WAY);
  const files =
    session.standing === 'present'
      ? lostFiles(session, probes)
      : placedIn(items.filter(({ role, slot }) => role !== 'note' && !isVersionSlot(slot)));
  const placed = files.map((it) =>
    it.item.role === 'borrowed' ? { ...it, slot: IN_PROJECT + pointerIn(it.slot) } : it,
  );
  const found = arrivalsAt({ store: profile.store, folder, files: bySlot(session.inProfile?.items) }, placed, probes);
  const isStub = ({ item, fate }: Arrival): boolean => item.role === 'transcript' && fate === 'diverged';
  if (found.some(isStub) && !force) return refusal(session.id, IN_THE_WAY);
  const arrivals = found.map((arrival) => (isStub(arrival) ? { ...arrival, fate: 'newer' as const } : arrival));
  const wanted = arrivals.filter(isWanted);
  const replaces = rival !== undefined || wanted.some(({ existing }) => existing);
  if (replaces && session.running) return refusal(session.id, 'a running client has it open');

  const needsTouch = expiresSoon(
    wanted.map(({ file }) => file),
    daysInForce(profile.cleanup),
    now,
  );
  const paths = arrivals.map(({ item, to }) =>
    item.role === 'borrowed' ? to : profile.store.locate(item.slot, folder),
  );
  const action: Action = {
    type: 'restore',
    rule: null,
    reason: 'from the vault',
    session: refOf(session),
    profile: profile.name,
    bytes: sumBy(wanted, ({ file }) => file.size),
    effect: profile.store.device === profile.vault.device ? 'linked' : 'copied',
    // Links, so that the safety copy follows what is appended next.
    steps: [
      ...displaceSteps(rival),
      ...copySteps(arrivals, probes, true),
      ...unarchiveSteps(session, inventory),
      ...(needsTouch ? touchSteps(paths) : []),
    ],
    guards: [
      ...presenceGuards(profile.marker),
      ...(replaces ? [{ check: 'idle', ids: [session.id] } satisfies Guard] : []),
    ],
    needs: [],
    holds: [session.id],
  };
  return { actions: [action], notices: [] };
}

/** For a session that seems to have vanished, and was only moved to another project folder. */
function follow(session: Session, moved: Session, inventory: Inventory): Work {
  const { vault } = profileNamed(inventory, session.profile);
  const { folder } = mainCopy(moved);
  const steps = moveSafetyCopy(session.inVault, vault, folder, inventory.probes);
  const action: Action = {
    type: 'restore',
    rule: null,
    reason: 'where it was moved to',
    session: refOf(session),
    profile: session.profile,
    bytes: 0,
    effect: 'none',
    steps,
    guards: presenceGuards(inventory.vault.marker),
    needs: [],
    vacate: unique(steps.map((step) => folderOf(subjectOf(step)))),
  };
  const message = `${shortId(session.id)} was only moved to ${folder}${steps.length > 0 ? ', so its safety copy follows it' : ''}. If its project moved too: sessionctl relink OLD NEW`;
  return { actions: steps.length > 0 ? [action] : [], notices: [{ kind: 'remains', session: session.id, message }] };
}

function transcriptsOf({ inProfile, inVault }: Session): FileInfo[] {
  return [inProfile, inVault].flatMap((copy) => copy?.transcript ?? []);
}

function mayReplace(transcript: FileInfo, rival: Session, probes: Probes): boolean {
  return transcriptsOf(rival).every((other) => containsAll(probes.compare(transcript, other)));
}

/** Its safety copy goes too, or what comes back would pass for a stub of that. */
function displaceSteps(rival: Session | undefined): TrashStep[] {
  return rival ? transcriptsOf(rival).map(trashFile) : [];
}

/** The copy that has taken a session's place. It may be in another folder: the client finds neither of two. */
function successorOf({ id, profile }: Pick<Session, 'id' | 'profile'>, { sessions }: Inventory): Session | undefined {
  return sessions.find((session) => session.id === id && session.profile === profile && session.inProfile);
}

/** Whether restoring it would bring back nothing that was said. */
export function isSuperseded(trashed: TrashedSession, inventory: Inventory): boolean {
  const successor = successorOf(trashed, inventory);
  if (!successor) return false;
  // What a restore moved out of the way does not come back by repeating the command.
  if (trashed.entry.action === 'restore') return true;
  return containsAll(inventory.probes.compare(mainCopy(successor).transcript, trashed.transcript));
}

export function restoreFromTrash(trashed: TrashedSession, force: boolean, { inventory, now }: PlanInput): Work {
  const { probes } = inventory;
  const { id, profile, project, entry } = trashed;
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

  const displaced = displaceSteps(rival);
  const isTaken = (path: string): boolean =>
    !displaced.some((step) => step.path === path) && probes.treeAt(path) !== undefined;
  // The transcript comes last, so that a client never finds it without its side files.
  const returning = entry.paths.toReversed().flatMap(({ from: to, stored }) => {
    const tree = probes.treeAt(`${entry.folder}/${stored}`);
    if (!tree) return [];
    // In a folder that was made anew, what is newer stays, and its older namesakes stay in the trash.
    const moves = moveInto(tree, to, isTaken);
    return { ...moves, to, tree, home: profileHolding(to, inventory) };
  });
  const problem = returning.find(({ tree }) => tree.problem !== undefined)?.tree.problem;
  if (problem !== undefined) return refusal(id, problem);
  const inProfiles = returning.flatMap(({ home, ...rest }) => (home ? { ...rest, home } : []));
  const needsTouch = inProfiles.some(({ tree, home }) => expiresSoon(tree.files, daysInForce(home.cleanup), now));
  const manifest = `${entry.folder}/${MANIFEST_FILE}`;
  const emptiesEntry = returning.every(({ isWhole }) => isWhole);
  const steps: Step[] = [
    ...displaced,
    ...returning.flatMap((it) => it.steps),
    ...(emptiesEntry ? [{ op: 'erase', path: manifest, text: probes.textAt(manifest) } as const] : []),
    ...(needsTouch ? touchSteps(inProfiles.map(({ to }) => to)) : []),
  ];
  const action: Action = {
    type: 'restore',
    rule: null,
    reason: 'from the trash',
    session: { id, profile, project },
    profile,
    bytes: entry.bytes,
    effect: 'moved',
    steps,
    guards: [
      { check: 'idle', ids: [id] },
      ...unique(inProfiles.map(({ home }) => home)).flatMap(({ marker }) => presenceGuards(marker)),
    ],
    needs: [],
    vacate: [...returning.flatMap(({ tree }) => tree.folders), entry.folder, folderOf(entry.folder)],
    holds: [id],
  };
  return { actions: [action], notices: [] };
}
