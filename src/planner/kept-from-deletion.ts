// What a `permanent` rule is meant to delete and does not. `apply`, `relink` and `doctor` all say so.
import { planExpiry } from '../actions/expire-trash.js';
import { idsSomewhere } from '../actions/forget-prompts.js';
import { groupBy, once, uniqueBy } from '../model/collections.js';
import { rebase } from '../model/paths.js';
import type { Decision, Notice } from '../model/plan.js';
import { isBudget, type Policy, type PruneRule, type Selector } from '../model/policy.js';
import { idOf, isEmptyStub, newestFirst, type Session } from '../model/session.js';
import { subjectOf } from '../model/step.js';
import { PIN_RULE } from '../model/stored/pins.js';
import { notice } from '../report/notices/index.js';
import type { Keeper } from '../report/notices/rules.js';
import { selectMatching } from '../rules/selection.js';
import { answerTo, conditionsOf, matches } from '../rules/selectors.js';
import { type PlanInput, type World, worldOf } from '../rules/world.js';
import { findLeftoverIds } from './ids-without-transcript.js';

export interface KeptFromDeletion {
  rule: PruneRule;
  sessions: Session[];
  notice: Notice;
}

interface Keeping {
  session: Session;
  keeper: Keeper;
}

/** The `permanent` rules, except those that need `backedUpIn`: they mean to leave a copy. */
function deletingRules({ rules }: Policy): PruneRule[] {
  return rules.flatMap((rule) =>
    rule.action === 'prune' && rule.permanent && !rule.match.every(({ backedUpIn }) => backedUpIn) ? rule : [],
  );
}

export function findKeptFromDeletion(decisions: readonly Decision[], input: PlanInput): KeptFromDeletion[] {
  const { inventory } = input;
  const leftovers = once(() => lastingLeftovers(input));
  // A world in which rules also see backups and the archive, where a copy may outlive its original.
  const unsheltered = once(() =>
    worldOf(
      { ...input, backups: new Set() },
      inventory.sessions.map((it): Session => (it.standing === 'archived' ? { ...it, standing: 'vanished' } : it)),
    ),
  );
  return deletingRules(input.policy).flatMap((rule) => {
    const selectedIn = (world: World): Session[] =>
      isBudget(rule) ? [] : selectMatching(rule, world).map(({ session }) => session);
    const meant = new Set(selectedIn(unsheltered()).map(({ key }) => key));
    const keepings = [
      ...decisions.flatMap((decision) => {
        if (decision.selectedBy.includes(rule.name)) return despiteSelection(decision);
        if (decision.verdict === 'prune' || isBudget(rule)) return [];
        const { session } = decision;
        return meant.has(session.key) ? outOfSight(session, input) : byUnknownFact(session, rule, unsheltered());
      }),
      ...selectedIn({ ...unsheltered(), sessions: leftovers() }).map((session): Keeping => ({
        session,
        keeper: { by: session.leftover === 'trash' ? 'trash' : 'no-transcript' },
      })),
    ];
    keepings.sort((a, b) => newestFirst(a.session, b.session));
    return [...groupBy(keepings, ({ keeper }) => JSON.stringify(keeper)).values()].map((group) => {
      const sessions = uniqueBy(group, ({ session }) => session.id).map(({ session }) => session);
      const figures = { rule: rule.name, ids: sessions.map(idOf), keeper: group[0].keeper };
      return { rule, sessions, notice: notice('kept-from-deletion', figures) };
    });
  });
}

/** The conversations that no rule sees: leftover ones, and those in the trash whose time is not up. */
function lastingLeftovers(input: PlanInput): Session[] {
  const expiring = new Set(planExpiry(input).flatMap(({ steps }) => steps.map(subjectOf)));
  const somewhere = idsSomewhere(input.inventory, expiring);
  return findLeftoverIds(input.inventory, ['conversation', 'trash']).flatMap((it) =>
    somewhere.has(it.id) ? it.describe() : [],
  );
}

export function keptNotices(decisions: readonly Decision[], input: PlanInput, only: string | undefined): Notice[] {
  return findKeptFromDeletion(decisions, input)
    .filter(({ rule }) => rule.name === (only ?? rule.name))
    .map((kept) => kept.notice);
}

function inBackup(session: Session, profile: string): Keeping {
  return { session, keeper: { by: 'backup', name: profile } };
}

function despiteSelection({ session, verdict, rule, hold, reason, copiedTo }: Decision): Keeping[] {
  const copies = copiedTo.map((profile) => inBackup(session, profile));
  // A session that was used within the last hour goes with the next run.
  if (verdict === 'prune' || hold === 'active') return copies;
  if (rule === PIN_RULE) return [{ session, keeper: { by: 'pin' } }, ...copies];
  return [{ session, keeper: rule === null ? { by: 'hold', name: reason } : { by: 'rule', name: rule } }, ...copies];
}

function outOfSight(session: Session, { backups }: PlanInput): Keeping[] {
  if (backups.has(session.profile)) return [inBackup(session, session.profile)];
  return session.standing === 'archived' ? [{ session, keeper: { by: 'archive' } }] : [];
}

/** An unknown fact never selects. This finds the sessions that the rule would take if it knew. */
function byUnknownFact(session: Session, rule: PruneRule, world: World): Keeping[] {
  if (isEmptyStub(session) && session.project === undefined && session.unreadable === undefined) return [];
  const answerOf = (selector: Selector): boolean | undefined => matches(selector, session, world);
  const possible = rule.match.filter((it) => it.backedUpIn === undefined && answerOf(it) !== false);
  if (possible.length === 0 || rule.except.some(answerOf)) return [];
  const [unknown] = [...possible, ...rule.except.filter((it) => answerOf(it) === undefined)]
    .flatMap(conditionsOf)
    .filter((condition) => answerTo(condition, session, world) === undefined);
  if (!unknown) return [];
  if (unknown.key !== 'project') return [{ session, keeper: { by: 'unknown-fact', name: unknown.key } }];
  const name = session.project;
  return [{ session, keeper: name === undefined ? { by: 'unknown-project' } : { by: 'renamed-project', name } }];
}

/** For `relink`: the permanent rules that name the sessions' old folder and not their new one. */
export function escapeNotices(
  moved: readonly Session[],
  route: Record<'from' | 'to', string>,
  input: PlanInput,
): Notice[] {
  const world = worldOf(input);
  const follow = (path: string): string => rebase(path, route.from, route.to);
  return deletingRules(input.policy).flatMap((rule): Notice | [] => {
    const scopes = rule.match.map(({ project }): Selector => ({ project }));
    const fits = (session: Session): boolean => scopes.some((scope) => matches(scope, session, world));
    const escaping = uniqueBy(moved, ({ id }) => id).filter((session) => {
      const { project, formerProjects } = session;
      const after = { ...session, project: project && follow(project), formerProjects: formerProjects?.map(follow) };
      return fits(session) && !fits(after);
    });
    const ids = escaping.map(idOf);
    return ids.length === 0 ? [] : notice('escapes-deletion', { rule: rule.name, ids, folder: route.to });
  });
}
