// `sessionctl relink`
import { MemoryMerger } from '../../actions/copies/project-memory.js';
import { plannedStamp } from '../../actions/copies/session-files.js';
import { MEMORY_SLOT, transcriptSlot } from '../../inventory/claude/slots.js';
import { groupBy, unique } from '../../model/collections.js';
import { Refusal, UserError } from '../../model/errors.js';
import { treeBytes } from '../../model/files.js';
import { type Inventory, type Profile, profileNamed, type Store } from '../../model/inventory.js';
import { folderOf, isWithin } from '../../model/paths.js';
import { type Action, type Notice, refOf, type Work } from '../../model/plan.js';
import { recordText } from '../../model/records.js';
import { bytesOf, type Copy, mainCopy, type Session, shortId } from '../../model/session.js';
import { type Step, subjectOf } from '../../model/step.js';
import { count } from '../../model/units.js';
import { obstacleTo } from '../../rules/holds.js';
import type { PlanInput } from '../../rules/world.js';
import { itemsToMove, moveInto, moveSafetyCopy } from './moves.js';
import { trashedSessions } from './trashed-sessions.js';

/** Both folders are in the form of `resolveProject`, so they are equal when the old one is now a link to the new. */
export interface Route {
  from: string;
  to: string;
}

interface Relocation {
  session: Session;
  cwd: string;
  folder: string;
  /** The new paths of projects that it was filed under earlier. */
  renamed: string[];
}

export function planRelink(route: Route, { inventory }: PlanInput): Work {
  const relocations = inventory.sessions.flatMap((session) => relocationOf(session, route, inventory) ?? []);
  for (const { session } of relocations) {
    const obstacle = obstacleTo(session);
    if (obstacle) throw new Refusal(`${shortId(session.id)} cannot be moved: ${obstacle.reason}`);
  }
  const online = inventory.profiles.filter(
    ({ name, primary, availability }) => availability === 'online' && name === primary,
  );
  const actions = [
    ...[...groupBy(relocations, ({ session }) => session.id).values()].map((copies) =>
      relinkAction(copies, route, inventory),
    ),
    ...online.flatMap((profile) => memoryActions(profile, relocations, route, inventory)),
  ];
  const trashed = trashNotices(route, inventory);
  if (actions.length === 0) {
    const lines = [`no session or memory of ${route.from} is left to relink`, ...trashed.map(({ message }) => message)];
    throw new UserError(lines.join('\n'));
  }
  return { actions, notices: [...trashed, ...offlineNotices(inventory)] };
}

/** A project that moved looks deleted, so a rule may have been quicker. */
function trashNotices({ from }: Route, inventory: Inventory): Notice[] {
  const known = new Set(inventory.sessions.map(({ id }) => id));
  const ids = unique(
    trashedSessions(inventory).flatMap(({ id, project }) =>
      project !== null && isWithin(project, from) && !known.has(id) ? id : [],
    ),
  );
  const message = `The trash holds ${count(ids.length, 'session')} of ${from}. Before it expires, run this and relink again: sessionctl restore ${ids.map(shortId).join(' ')}`;
  return ids.length === 0 ? [] : [{ kind: 'remains', message }];
}

function offlineNotices({ profiles, vault }: Inventory): Notice[] {
  const advice = 'is offline. When it is back, run this again for its copies.';
  const notices = profiles.flatMap(({ name, availability }): Notice | [] =>
    availability === 'offline' ? { kind: 'offline', profile: name, message: `The profile ${name} ${advice}` } : [],
  );
  const message = `The vault ${advice} Safety copies follow with the next "sessionctl apply".`;
  return vault.online ? notices : [...notices, { kind: 'offline', message }];
}

/** When a project moved into a folder of its own, what is in there has arrived already. */
function hasArrived(path: string, { from, to }: Route): boolean {
  return isWithin(path, to) && (isWithin(to, from) || !isWithin(path, from));
}

/** Undefined for a path that does not move. */
function newPathOf(path: string, route: Route): string | undefined {
  return isWithin(path, route.from) && !hasArrived(path, route) ? route.to + path.slice(route.from.length) : undefined;
}

function relocationOf(session: Session, route: Route, { probes }: Inventory): Relocation | undefined {
  if (session.cwd === undefined) return undefined;
  const path = probes.resolveProject(session.cwd);
  const names = [path, ...(session.otherPaths ?? [])];
  const renamed = (session.formerProjects ?? [])
    .flatMap((project) => newPathOf(project, route) ?? [])
    .filter((name) => !names.includes(name));
  const cwd = newPathOf(path, route) ?? path;
  const present = mainCopy(session).folder;
  // Its files may still be under the old name: behind a link, or in a profile that an earlier relink did not see.
  const follows = cwd !== path || (hasArrived(path, route) && names.some((name) => isWithin(name, route.from)));
  const folder = follows && !session.inNamedFolder ? probes.folderFor(cwd) : present;
  return cwd !== path || folder !== present || renamed.length > 0 ? { session, cwd, folder, renamed } : undefined;
}

/** The alias is for the id, so all its copies move in one action. */
function relinkAction(copies: readonly [Relocation, ...Relocation[]], route: Route, inventory: Inventory): Action {
  const [{ session, cwd, renamed }] = copies;
  const alias = `${inventory.aliasFolder}/${session.id}.json`;
  const earlier = inventory.probes.textAt(alias);
  // The transcript records the first path, and only the earlier alias the ones since.
  const since = earlier === undefined ? [] : [session.cwd, ...(session.otherPaths ?? [])];
  const former = unique([...since, ...renamed]);
  const moves = copies.flatMap((relocation) => moveSteps(relocation, inventory));
  return {
    type: 'relink',
    rule: null,
    reason: reasonFor(route),
    session: refOf(session),
    profile: session.profile,
    bytes: bytesOf(session),
    effect: 'moved',
    steps: [
      ...(earlier === undefined ? [] : [{ op: 'erase', path: alias, text: earlier } as const]),
      { op: 'write', path: alias, text: recordText({ project: cwd, former: former.length > 0 ? former : undefined }) },
      ...moves,
    ],
    guards: [{ check: 'idle', ids: [session.id] }],
    needs: [],
    vacate: unique(moves.map((step) => folderOf(subjectOf(step)))),
  };
}

function moveSteps({ session, folder }: Relocation, inventory: Inventory): Step[] {
  const { probes } = inventory;
  const { store, vault } = profileNamed(inventory, session.profile);
  const isTaken = (path: string): boolean => probes.treeAt(path) !== undefined;
  const steps = [
    ...moveSafetyCopy(session.inVault, vault, folder, probes),
    // A session that was resumed in the new folder may have started its side folder there.
    ...itemsToMove(session.inProfile, folder).flatMap(
      (item) => moveInto(item, store.locate(item.slot, folder), isTaken).steps,
    ),
  ];
  const refuseIfLeft = (copy: Copy | undefined, place: Store): void => {
    if (copy && copy.folder !== folder && !steps.some((step) => subjectOf(step) === copy.transcript.path))
      throw new Refusal(`${place.locate(transcriptSlot(session.id), folder)} exists already`);
  };
  refuseIfLeft(session.inProfile, store);
  refuseIfLeft(session.inVault, vault);
  return steps;
}

function memoryActions(
  { name, store }: Profile,
  relocations: readonly Relocation[],
  route: Route,
  inventory: Inventory,
): Action[] {
  const { probes } = inventory;
  const moving = new Map(relocations.map(({ session, folder }) => [session, folder]));
  const sessions = inventory.sessions.filter(({ profile }) => profile === name);
  const newFolders = new Map(
    foldersAbove(relocations, route).map((path) => [
      probes.folderFor(path),
      probes.folderFor(route.to + path.slice(route.from.length)),
    ]),
  );
  // Another project may share an old folder's name, and with it the memory.
  const inUse = new Set<string>();
  for (const session of sessions) {
    const newFolder = moving.get(session);
    if (newFolder === undefined || newFolder === mainCopy(session).folder) inUse.add(mainCopy(session).folder);
    else newFolders.set(mainCopy(session).folder, newFolder);
  }

  const merger = new MemoryMerger(probes);
  const filled = new Set<string>();
  return [...newFolders].flatMap(([oldFolder, newFolder]): Action | [] => {
    const memory = oldFolder === newFolder ? undefined : probes.treeAt(store.locate(MEMORY_SLOT, oldFolder));
    if (!memory || filled.has(newFolder)) return [];
    filled.add(newFolder);
    const target = store.locate(MEMORY_SLOT, newFolder);
    const steps: Step[] =
      inUse.has(oldFolder) || probes.treeAt(target)
        ? merger.merge(memory.path, target, 'relinked').steps
        : [{ op: 'move', from: memory.path, to: target, stamp: plannedStamp(memory) }];
    if (steps.length === 0) return [];
    return {
      type: 'memory',
      rule: null,
      reason: reasonFor(route),
      profile: name,
      bytes: treeBytes(memory),
      effect: 'moved',
      steps,
      guards: [],
      needs: [],
      vacate: [folderOf(memory.path)],
    };
  });
}

/** Memory is kept under a repository's root, where no session need have started. */
function foldersAbove(relocations: readonly Relocation[], { from, to }: Route): string[] {
  const isMoving = (path: string): boolean =>
    path !== from && isWithin(path, from) && !(isWithin(to, from) && isWithin(path, to));
  const upFrom = (path: string): string[] => (isMoving(path) ? [path, ...upFrom(folderOf(path))] : []);
  return unique([from, ...relocations.flatMap(({ session }) => upFrom(session.project ?? from))]);
}

function reasonFor({ from, to }: Route): string {
  return from === to ? `a link now leads to ${to}` : `${from} is now ${to}`;
}
