// Bringing a session back. A `rival` is a transcript with the same id in the profile, which goes to the trash.
import { HABITS } from '../model/agents.js';
import { sumBy, unique } from '../model/collections.js';
import type { FileInfo } from '../model/files.js';
import { type Inventory, profileNamed } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Draft, SessionRef } from '../model/plan.js';
import { mainCopy, type Session } from '../model/session.js';
import { type Step, subjectOf, type TrashStep } from '../model/step.js';
import { profileOfPath } from '../model/store-of-path.js';
import { MANIFEST_FILE } from '../model/stored/records.js';
import type { TrashEntry } from '../model/stored/trash.js';
import type { PlanInput } from '../rules/world.js';
import { daysInForce, expiresSoon, touchSteps } from './builtin-cleanup-dates.js';
import { type Arrival, copySteps, isWanted, trashFile } from './copies/arrivals.js';
import { canLinkFromVault, emptyFolderSteps } from './copies/from-vault.js';
import { moveInto, moveSafetyCopy } from './copies/move-items.js';
import { actionOn, idleGuard, newAction } from './new-action.js';
import { unarchiveSteps } from './safety-copy.js';

export function vaultRestoreAction(
  session: Session,
  arrivals: readonly Arrival[],
  rival: Session | undefined,
  { inventory, now }: PlanInput,
): Draft {
  const profile = profileNamed(inventory, session.profile);
  const { folder, items } = mainCopy(session);
  const link = canLinkFromVault(session, inventory);
  const wanted = arrivals.filter(isWanted);
  const files = wanted.map(({ file }) => file);
  const replaces = rival !== undefined || wanted.some(({ existing }) => existing);
  // Also what is there already, or a run that died between two touches would leave the rest old for good.
  const needsTouch = expiresSoon(
    arrivals.map(({ file }) => file),
    daysInForce(profile.cleanup),
    now,
  );
  const paths = arrivals.map(({ item, to }) =>
    item.role === 'borrowed' ? to : profile.store.locate(item.slot, folder),
  );
  // What needs no safety copy leaves the vault, where it would only fall behind.
  const leaves = link && !HABITS[session.agent].deletesByItself;
  const bring = (step: Step): Step => {
    const file = leaves && step.op === 'copy' ? files.find(({ path }) => path === step.from) : undefined;
    if (!file || step.op !== 'copy') return step;
    return { op: 'move', from: step.from, to: step.to, was: { bytes: file.size, changedAt: file.mtimeMs } };
  };
  return actionOn(session, {
    type: 'restore',
    reason: 'from the archive',
    bytes: sumBy(files, ({ size }) => size),
    effect: leaves ? 'moved' : link ? 'linked' : 'copied',
    // Links, so that the safety copy follows what is appended next.
    steps: [
      ...displaceSteps(rival),
      ...(session.standing === 'present' ? [] : emptyFolderSteps(items, profile.store, folder, inventory)),
      ...copySteps(arrivals, inventory.probes, link).map(bring),
      ...(profile.isVaultWritable === false ? [] : unarchiveSteps(session, inventory)),
      ...(needsTouch ? touchSteps(paths) : []),
    ],
    guards: replaces ? [idleGuard(session.id)] : [],
    ...(leaves && { vacate: items.flatMap(({ folders }) => folders) }),
    holds: [session.id],
  });
}

/** Moves the safety copy to the project folder that the client has moved its session to. */
export function followActions(session: Session, folder: string, inventory: Inventory): Draft[] {
  const { vault } = profileNamed(inventory, session.profile);
  const steps = moveSafetyCopy(session.inVault, vault, folder, inventory.probes);
  if (steps.length === 0) return [];
  const vacate = unique(steps.map((step) => folderOf(subjectOf(step))));
  return [actionOn(session, { type: 'restore', reason: 'where it was moved to', steps, vacate })];
}

export function trashRestoreAction(
  { id, profile, project, parts, bases, entry }: SessionRef & { entry: TrashEntry },
  rival: Session | undefined,
  { inventory, now }: PlanInput,
): Draft {
  const { probes } = inventory;
  const displaced = displaceSteps(rival);
  const isTaken = (path: string): boolean =>
    !displaced.some((step) => step.path === path) && probes.treeAt(path) !== undefined;
  // The transcript comes last, so that a client never finds it without its side files.
  const returning = entry.paths.toReversed().flatMap(({ from: to, stored }) => {
    const tree = probes.treeAt(`${entry.folder}/${stored}`);
    if (!tree) return [];
    // If the folder exists again, its files stay, and trashed files of the same names stay in the trash.
    const moves = moveInto(tree, to, isTaken);
    return { ...moves, to, tree, home: profileOfPath(to, inventory) };
  });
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
  return newAction({
    type: 'restore',
    reason: 'from the trash',
    session: { id, profile, project, ...(parts && { parts, bases }) },
    profile,
    bytes: entry.bytes,
    effect: 'moved',
    steps,
    guards: [idleGuard(id)],
    vacate: [...returning.flatMap(({ tree }) => tree.folders), entry.folder, folderOf(entry.folder)],
    holds: [id],
  });
}

export function transcriptsOf({ inProfile, inVault }: Session): FileInfo[] {
  return [inProfile, inVault].flatMap((copy) => copy?.transcript ?? []);
}

/** The rival's safety copy goes too, or the restored transcript would pass for a stub of it. */
export function displaceSteps(rival: Session | undefined): TrashStep[] {
  if (!rival?.inVault?.pack) return rival ? transcriptsOf(rival).map(trashFile) : [];
  const { file, note } = rival.inVault.pack;
  return [rival.inProfile?.transcript ?? [], file.files, note?.files ?? []].flat().map(trashFile);
}
