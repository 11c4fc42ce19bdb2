// What a `permanent` rule is meant to delete and does not. `apply`, `relink` and `doctor` all say so.
import { planExpiry } from '../actions/expire-trash.js';
import { idsSomewhere } from '../actions/forget-prompts.js';
import { groupBy, once, uniqueBy } from '../model/collections.js';
import { rebase } from '../model/paths.js';
import type { Decision, Notice } from '../model/plan.js';
import { isBudget, type Policy, type PruneRule, type Selector } from '../model/policy.js';
import { isEmptyStub, type Session } from '../model/session.js';
import { subjectOf } from '../model/step.js';
import { PIN_RULE } from '../model/stored/pins.js';
import { count } from '../model/units.js';
import { selectMatching } from '../rules/selection.js';
import { answerTo, conditionsOf, matches } from '../rules/selectors.js';
import { type PlanInput, type World, worldOf } from '../rules/world.js';
import { someIds } from './notices.js';
import { findRemains } from './ids-without-transcript.js';

export interface KeptFromDeletion {
  rule: PruneRule;
  sessions: Session[];
  message: string;
  fix: string;
}

interface Keeping {
  session: Session;
  /** Ends the sentence "The rule is to delete them, but …". */
  cause: string;
  fix: string;
}

const BY_HAND = '"sessionctl clear ID --permanent" deletes one.';

/** A rule that asks for a backup is there to delete only what a backup keeps. */
function deletingRules({ rules }: Policy): PruneRule[] {
  return rules.flatMap((rule) =>
    rule.action === 'prune' && rule.permanent && !rule.match.every(({ backedUpIn }) => backedUpIn) ? rule : [],
  );
}

export function findKeptFromDeletion(decisions: readonly Decision[], input: PlanInput): KeptFromDeletion[] {
  const { inventory } = input;
  const remains = once(() => lastingRemains(input));
  // What a rule would select if it saw backups and the archive. The originals may be long gone.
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
      ...selectedIn({ ...unsheltered(), sessions: remains() }).map((session) => ({
        session,
        cause:
          session.remains === 'trash'
            ? 'the trash keeps a copy until it expires'
            : 'no rule removes what is left of a conversation without a transcript',
        fix: BY_HAND,
      })),
    ];
    return [...groupBy(keepings, ({ cause }) => cause)].map(([cause, group]) => {
      const sessions = uniqueBy(group, ({ session }) => session.id).map(({ session }) => session);
      const message = `The rule "${rule.name}" is to delete ${count(sessions.length, 'session')} for good, but ${cause} (${someIds(sessions)}).`;
      return { rule, sessions, message, fix: group[0].fix };
    });
  });
}

/** The conversations that no rule sees: remnants, and those in the trash whose time is not up. */
function lastingRemains(input: PlanInput): Session[] {
  const expiring = new Set(planExpiry(input).flatMap(({ steps }) => steps.map(subjectOf)));
  const somewhere = idsSomewhere(input.inventory, expiring);
  return findRemains(input.inventory, ['remnant', 'trash']).flatMap((left) =>
    somewhere.has(left.id) ? left.describe() : [],
  );
}

export function keptNotices(decisions: readonly Decision[], input: PlanInput, only: string | undefined): Notice[] {
  return findKeptFromDeletion(decisions, input)
    .filter(({ rule }) => rule.name === (only ?? rule.name))
    .map(({ rule, message, fix }) => ({ kind: 'remains', rule: rule.name, message: `${message} ${fix}` }));
}

function inBackup(session: Session, profile: string): Keeping {
  const fix = `Add an alternative with "profile: ${profile}" to its match, and put the sessions under "except" in the rule that copies them.`;
  return { session, cause: `the profile ${profile} keeps a copy`, fix };
}

function despiteSelection({ session, verdict, rule, hold, reason, copiedTo }: Decision): Keeping[] {
  const copies = copiedTo.map((profile) => inBackup(session, profile));
  // A session that was used within the last hour goes with the next run.
  if (verdict === 'prune' || hold === 'active') return copies;
  if (rule === PIN_RULE)
    return [{ session, cause: 'a pin keeps a copy', fix: '"sessionctl unpin ID" ends one.' }, ...copies];
  const keeping =
    rule === null
      ? { session, cause: `a hold keeps a copy: ${reason}`, fix: `It goes once the hold has ended, or ${BY_HAND}` }
      : { session, cause: `the rule "${rule}" keeps a copy`, fix: `Put them under "except" in the rule "${rule}".` };
  return [keeping, ...copies];
}

function outOfSight(session: Session, { backups }: PlanInput): Keeping[] {
  if (backups.has(session.profile)) return [inBackup(session, session.profile)];
  const fix = 'Add an alternative with "archived: true" to its match.';
  return session.standing === 'archived' ? [{ session, cause: 'the archive keeps a copy', fix }] : [];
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
  if (unknown.key !== 'project') return [{ session, cause: `cannot tell whether "${unknown.key}" fits`, fix: BY_HAND }];
  if (session.project === undefined) return [{ session, cause: 'their project is unknown', fix: BY_HAND }];
  const cause = `it no longer deletes them, since their project is ${session.project} and fits only by another name`;
  return [{ session, cause, fix: `Add ${session.project} to its "project".` }];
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
    const message = `The rule "${rule.name}" names the old folder, so it no longer deletes ${count(escaping.length, 'session')} (${someIds(escaping)}). Add ${route.to} to its "project".`;
    return escaping.length === 0 ? [] : { kind: 'remains', rule: rule.name, message };
  });
}
