// Removing what no session owns.
import { mayBeTranscript } from '../agents/names.js';
import { chunked, groupBy, once, sumBy, unique, uniqueBy } from '../model/collections.js';
import { treeBytes } from '../model/files.js';
import { idStart } from '../model/ids.js';
import { type Inventory, type Leftover, primaryOf, profileNamed } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Draft } from '../model/plan.js';
import type { SweepRule } from '../model/policy.js';
import { type Item } from '../model/session.js';
import type { Guard } from '../model/step.js';
import { formatDuration } from '../model/units.js';
import { isPartlyHidden, type PlanInput } from '../rules/world.js';
import type { StayingSessions } from './copies/staying-sessions.js';
import { newAction } from './new-action.js';
import { isForGood, projectFoldersAround, removalStep } from './prune.js';
import { covers, idlePeriodOf, type StandIn } from './takeover-sweep.js';

const PATHS_PER_ACTION = 1000;

/** A rule, or a typed command, which has no name. */
export type Sweep = Pick<SweepRule, 'what' | 'olderThan' | 'profile' | 'permanent'> & { name: string | null };

/** What is left of a conversation that has no transcript any more. No rule removes it. */
export function findLeftoverConversations({ leftovers }: Inventory, staying: StayingSessions): Leftover[] {
  return leftovers.filter(({ id, item }) => id !== undefined && !staying.has(id) && hasConversation(item));
}

/** A retired transcript, a subagent's, or one that its owner or a hook saved to get it past the built-in cleanup. */
function hasConversation({ role, files }: Item): boolean {
  return role === 'retired' || files.some(({ path, kind }) => kind === 'file' && mayBeTranscript(path));
}

/** What is named after a session of which nothing else is left. `taken` are the paths that other actions remove. */
export function findTraces(
  { inventory }: PlanInput,
  staying: StayingSessions,
  taken: ReadonlySet<string> = new Set(),
): Leftover[] {
  if (isPartlyHidden(inventory)) return [];
  const conversations = findLeftoverConversations(inventory, staying).flatMap(({ id = '', item }) =>
    taken.has(item.path) ? [] : id,
  );
  const inUse = new Set([...conversations, ...inventory.runningIds].flatMap((id) => [id, idStart(id)]));
  const named = inventory.leftovers.filter(
    ({ id, profile, item }) =>
      id !== undefined &&
      !(taken.has(item.path) || staying.has(id) || inUse.has(id)) &&
      (item.role === 'temp' || profileNamed(inventory, profile).clientHasRun !== false) &&
      !(item.role === 'side' && item.files.some((file) => staying.borrows(file))),
  );
  return uniqueBy(named, ({ item }) => item.path);
}

/** The rule that sweeps a leftover (null for the built-in cleanup's stand-in), and at what age. */
type Claim = Pick<Sweep, 'name' | 'olderThan' | 'permanent'> & { leftover: Leftover };

/** With `standIns`, even an empty list, it also does the work of the built-in cleanup. */
export function planSweeps(
  sweeps: readonly Sweep[],
  input: PlanInput,
  staying: StayingSessions,
  taken: ReadonlySet<string>,
  standIns?: readonly StandIn[],
): Draft[] {
  const { inventory, now } = input;
  const traces = once(() => new Set(findTraces(input, staying, taken)));
  // A session that cannot be seen or read may record any slug.
  const knowsSlugs = !isPartlyHidden(inventory) && inventory.sessions.every((it) => it.unreadable === undefined);
  const isOwnerless = (leftover: Leftover): boolean => {
    const { id, slug, mentions } = leftover;
    if (slug !== undefined) return knowsSlugs && staying.planning(slug).length === 0;
    return id === undefined ? mentions === undefined || !staying.has(mentions) : traces().has(leftover);
  };
  const selects = ({ what, profile }: Sweep, { id, cache, profile: owner }: Leftover): boolean =>
    !inventory.profiles.some(({ name, agent }) => name === owner && !input.policy.agents.includes(agent)) &&
    (profile?.some((name) => primaryOf(inventory, name) === owner) ?? true) &&
    ((what.includes('traces') && id !== undefined) || (what.includes('caches') && cache));
  const claimOn = (leftover: Leftover): Claim | undefined => {
    const byPeriod = (olderThan: number): Claim => ({ name: null, olderThan, permanent: false, leftover });
    const idleFor = standIns && idlePeriodOf(leftover, staying, input);
    if (idleFor !== undefined) return byPeriod(idleFor);
    const claims = [
      ...sweeps.flatMap((sweep) => (selects(sweep, leftover) ? { ...sweep, leftover } : [])),
      ...(standIns ?? []).flatMap((standIn) => (covers(standIn, leftover) ? byPeriod(standIn.olderThan) : [])),
    ];
    const due = claims.filter(({ olderThan }) => now - leftover.item.changedAt > olderThan);
    return due.length > 0 && isOwnerless(leftover) ? (due.find(({ permanent }) => permanent) ?? due[0]) : undefined;
  };
  const claims = inventory.leftovers
    .flatMap((leftover) => (taken.has(leftover.item.path) ? [] : (claimOn(leftover) ?? [])))
    .filter(({ leftover }) => isFree(leftover, input));
  const groups = groupBy(claims, (claim) =>
    JSON.stringify([claim.name, claim.leftover.profile, claim.leftover.area, reasonFor(claim, staying)]),
  );
  return [...groups.values()].flatMap((group) =>
    chunked(group, PATHS_PER_ACTION).map((chunk) =>
      sweepAction(
        group[0],
        chunk.map(({ leftover }) => leftover),
        staying,
        input,
      ),
    ),
  );
}

function isFree({ item, id, slug }: Leftover, { inventory, policy, now }: PlanInput): boolean {
  const restored = slug === undefined ? item.path : folderOf(item.path);
  const restoredAt = inventory.restoredPaths.get(restored) ?? inventory.restoredPaths.get(id ?? '') ?? -Infinity;
  // A running client may use any log or shell snapshot that changed since it started, and reads its snapshot for every
  // command.
  const mayBeInUse = id === undefined && item.changedAt >= (inventory.runningSince ?? Infinity);
  return (
    item.problem === undefined &&
    !mayBeInUse &&
    now - restoredAt > policy.safety.trashFor &&
    now - item.changedAt > policy.safety.minIdle
  );
}

function reasonFor({ leftover: { id, cache }, olderThan }: Claim, staying: StayingSessions): string {
  const ofSessions = staying.has(id ?? '') ? 'temp files of idle sessions' : 'left by sessions that are gone';
  const what = cache ? 'a cache' : id === undefined ? "past the built-in cleanup's period" : ofSessions;
  return `${what}, unchanged for ${formatDuration(olderThan)}`;
}

/** All the leftovers have the same rule, profile and reason as `claim`. */
function sweepAction(claim: Claim, leftovers: readonly Leftover[], staying: StayingSessions, input: PlanInput): Draft {
  const permanent = isForGood(claim.permanent, input);
  const ids = unique(leftovers.flatMap(({ id }) => id ?? []));
  const guards: Guard[] = [
    { check: 'sessionless', ids: ids.filter((id) => !staying.has(id)) },
    { check: 'idle', ids },
  ];
  return newAction({
    type: 'sweep',
    rule: claim.name,
    reason: reasonFor(claim, staying),
    profile: claim.leftover.profile,
    area: claim.leftover.area,
    bytes: sumBy(leftovers, ({ item }) => treeBytes(item)),
    effect: permanent ? 'freed' : 'trashed',
    steps: leftovers.map(({ item }) => removalStep(item, permanent)),
    guards: guards.filter((guard) => 'ids' in guard && guard.ids.length > 0),
    vacate: unique(leftovers.flatMap(({ item }) => projectFoldersAround(item))),
  });
}
