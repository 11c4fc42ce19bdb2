// `sessionctl relink`
import { relinkAction, type Relocation, type Route } from '../../actions/relink.js';
import { NAMINGS } from '../../agents/names.js';
import { UPKEEP_BY_AGENT } from '../../agents/upkeep.js';
import { groupBy, unique } from '../../model/collections.js';
import { Refusal, UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { Notice, Work } from '../../model/plan.js';
import { mainCopy, type Session, shortId } from '../../model/session.js';
import { notice } from '../../report/notices/index.js';
import { obstacleTo } from '../../rules/holds.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';
import { escapeNotices } from '../kept-from-deletion.js';
import { trashedSessions } from './trashed-sessions.js';

export type { Route };

export function planRelink(route: Route, input: PlanInput): Work {
  const { inventory } = input;
  const relocations = inventory.sessions.flatMap((session) => relocationOf(session, route, inventory) ?? []);
  for (const { session } of relocations) {
    const obstacle = obstacleTo(session);
    if (obstacle) throw new Refusal(`${shortId(session.id)} cannot be moved: ${obstacle.reason}`);
  }
  const online = inventory.profiles.filter(
    ({ name, primary, availability }) => availability === 'online' && name === primary,
  );
  const drafts = [
    ...[...groupBy(relocations, ({ session }) => session.id).values()].map((copies) =>
      relinkAction(copies, route, inventory),
    ),
    ...online.flatMap(
      (profile) => UPKEEP_BY_AGENT[profile.agent]?.relinkMemory?.(profile, relocations, route, inventory) ?? [],
    ),
  ];
  const trashed = trashNotices(route, inventory);
  if (drafts.length === 0) {
    const lines = [`no session or memory of ${route.from} is left to relink`, ...trashed.map(({ message }) => message)];
    throw new UserError(lines.join('\n'));
  }
  const moved = relocations.map(({ session }) => session);
  return {
    actions: buildActions(drafts, inventory),
    notices: [...trashed, ...escapeNotices(moved, route, input), ...offlineNotices(inventory)],
  };
}

/** A project that moved looks deleted, so a rule may already have pruned its sessions. */
function trashNotices({ from }: Route, inventory: Inventory): Notice[] {
  const known = new Set(inventory.sessions.map(({ id }) => id));
  const ids = unique(
    trashedSessions(inventory).flatMap(({ id, project }) =>
      project !== null && isWithin(project, from) && !known.has(id) ? id : [],
    ),
  );
  return ids.length === 0 ? [] : [notice('relink-misses-trash', { ids, folder: from })];
}

function offlineNotices({ profiles, vault }: Inventory): Notice[] {
  const offline = profiles.filter(({ availability }) => availability === 'offline');
  return [
    ...offline.map(({ name }) => notice('relink-misses-profile', { profile: name })),
    ...(vault.online ? [] : [notice('relink-misses-vault')]),
  ];
}

/** Whether the path is already at the new place. Matters when one folder is inside the other, as `app` and `app/v1`. */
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
  const folder = follows && NAMINGS[session.agent].projects && !session.inNamedFolder ? probes.folderFor(cwd) : present;
  return cwd !== path || folder !== present || renamed.length > 0 ? { session, cwd, folder, renamed } : undefined;
}
