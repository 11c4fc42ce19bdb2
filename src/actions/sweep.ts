// Removing what no session owns.
import { mayBeTranscript } from '../inventory/claude/slots.js';
import { chunked, groupBy, sumBy, unique, uniqueBy } from '../model/collections.js';
import { treeBytes } from '../model/files.js';
import { type Inventory, type Leftover, primaryOf, profileNamed } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Action } from '../model/plan.js';
import type { SweepRule } from '../model/policy.js';
import { type Item, shortId } from '../model/session.js';
import { formatDuration } from '../model/units.js';
import { isPartlyHidden, type PlanInput } from '../rules/world.js';
import type { StayingSessions } from './copies/staying-sessions.js';
import { newAction } from './new-action.js';
import { isForGood, removalStep } from './prune.js';

const PATHS_PER_ACTION = 1000;

/** A rule, or the sweep that stands in for the built-in cleanup, which has no name. */
export type Sweep = Pick<SweepRule, 'what' | 'olderThan' | 'profile' | 'permanent'> & { name: string | null };

/** What is left of a conversation that has no transcript any more. No rule removes it. */
export function findRemnants({ leftovers }: Inventory, staying: StayingSessions): Leftover[] {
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
  const remnants = findRemnants(inventory, staying).flatMap(({ id = '', item }) => (taken.has(item.path) ? [] : id));
  const inUse = new Set([...remnants, ...inventory.runningIds].flatMap((id) => [id, shortId(id)]));
  const named = inventory.leftovers.filter(
    ({ id, profile, item }) =>
      id !== undefined &&
      !(taken.has(item.path) || staying.has(id) || inUse.has(id)) &&
      (item.role === 'temp' || profileNamed(inventory, profile).clientHasRun !== false) &&
      !(item.role === 'side' && item.files.some((file) => staying.borrows(file))),
  );
  return uniqueBy(named, ({ item }) => item.path);
}

export function planSweeps(
  sweeps: readonly Sweep[],
  input: PlanInput,
  staying: StayingSessions,
  taken: ReadonlySet<string>,
): Action[] {
  if (sweeps.length === 0) return [];
  const { inventory, policy, now } = input;
  const traces = new Set(findTraces(input, staying, taken));
  const isFree = ({ item, id, slug }: Leftover): boolean => {
    const restored = slug === undefined ? item.path : folderOf(item.path);
    const restoredAt = inventory.restoredPaths.get(restored) ?? inventory.restoredPaths.get(id ?? '') ?? -Infinity;
    return (
      item.problem === undefined &&
      now - restoredAt > policy.safety.trashFor &&
      now - item.changedAt > policy.safety.minIdle
    );
  };
  const takes = ({ what, profile, olderThan }: Sweep, leftover: Leftover): boolean =>
    (profile?.some((name) => primaryOf(inventory, name) === leftover.profile) ?? true) &&
    ((what.includes('traces') && traces.has(leftover)) || (what.includes('caches') && leftover.cache)) &&
    now - leftover.item.changedAt > olderThan;

  // A session that cannot be seen or read may record any slug.
  const knowsSlugs = !isPartlyHidden(inventory) && inventory.sessions.every((it) => it.unreadable === undefined);
  const isOwnerless = (leftover: Leftover): boolean => {
    const { id, slug, item } = leftover;
    if (slug !== undefined) return knowsSlugs && staying.planning(slug).length === 0 && !taken.has(item.path);
    return id === undefined || traces.has(leftover);
  };
  const claims = inventory.leftovers.flatMap((leftover) => {
    const takers = isOwnerless(leftover) ? sweeps.filter((sweep) => takes(sweep, leftover)) : [];
    const sweep = takers.find(({ permanent }) => permanent) ?? takers[0];
    return sweep && isFree(leftover) ? { sweep, leftover } : [];
  });
  const groups = groupBy(claims, ({ sweep, leftover }) =>
    JSON.stringify([sweep.name, leftover.profile, leftover.area]),
  );
  return [...groups.values()].flatMap((group) => {
    const { sweep, leftover } = group[0];
    const permanent = isForGood(sweep.permanent, input);
    return chunked(
      group.map((claim) => claim.leftover),
      PATHS_PER_ACTION,
    ).map((chunk): Action => {
      const ids = unique(chunk.flatMap(({ id }) => id ?? []));
      return newAction({
        type: 'sweep',
        rule: sweep.name,
        reason: `${leftover.cache ? 'a cache' : 'left by sessions that are gone'}, unchanged for ${formatDuration(sweep.olderThan)}`,
        profile: leftover.profile,
        area: leftover.area,
        bytes: sumBy(chunk, ({ item }) => treeBytes(item)),
        effect: permanent ? 'freed' : 'trashed',
        steps: chunk.map(({ item }) => removalStep(item, permanent)),
        guards: ids.length > 0 ? (['sessionless', 'idle'] as const).map((check) => ({ check, ids })) : [],
      });
    });
  });
}
