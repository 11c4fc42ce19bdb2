// Taking over from Claude Code's own cleanup where it would get ahead of the policy.
import { groupBy, maxBy } from '../../../model/collections.js';
import { primaryOf, type Profile } from '../../../model/inventory.js';
import type { Draft, CleanupOutlook } from '../../../model/plan.js';
import { isBudget, isRemoval, isSessionRule, type Policy, type Rule, waitOf } from '../../../model/policy.js';
import { mainCopy, type Session } from '../../../model/session.js';
import type { Step } from '../../../model/step.js';
import { isPinned, PIN_RULE } from '../../../model/stored/pins.js';
import { recordText } from '../../../model/stored/records.js';
import { DAY, formatDuration } from '../../../model/units.js';
import type { Outcome, Ruling } from '../../../rules/ruling.js';
import { selectMatching } from '../../../rules/selection.js';
import type { PlanInput } from '../../../rules/world.js';
import {
  cleanupTime,
  cleanupTimeOf,
  expiresSoon,
  hasDesktopPeriod,
  NEVER_DAYS,
  overrideOf,
} from '../../../actions/builtin-cleanup-dates.js';
import { presenceGuards } from '../../../actions/folder-markers.js';
import { newAction } from '../../../actions/new-action.js';
import { standInFor, type Takeover } from '../../../actions/takeover-sweep.js';

interface Cause {
  rule: string | null;
  text: string;
}

/** With `only`, no other rule is a cause. */
export function planTakeover(input: PlanInput, { remaining, copies }: Outcome, only?: string): Takeover {
  const { inventory, policy, now } = input;
  const byProfile = groupBy(
    remaining.filter(({ session }) => session.standing === 'present'),
    ({ session }) => session.profile,
  );
  const takeover: Takeover = { actions: [], outlooks: [], standIns: [] };
  const configured = new Set<string>();
  for (const profile of inventory.profiles) {
    const willExist = profile.exists || copies.some(({ to }) => to === profile.name);
    if (profile.agent !== 'claude' || !policy.agents.includes('claude')) continue;
    if (profile.availability !== 'online' || !willExist) continue;
    const rulings = byProfile.get(profile.primary) ?? [];
    const { days, formerDays, path } = profile.cleanup;
    const causeWith = (period = NEVER_DAYS): Cause | undefined =>
      (period >= NEVER_DAYS ? [] : causesFor(profile, period, rulings, input)).find(
        ({ rule }) => only === undefined || rule === only,
      );
    // The profile's own period is raised under an override too, since that can go at any time.
    const cause = causeWith(days);
    const status = statusOf(profile, policy, cause);
    if (status === 'takes-over' && cause && !configured.has(path))
      takeover.actions.push(configureAction(profile, cause, input));
    if (status === 'takes-over') configured.add(path);

    const former = status === 'takes-over' ? days : status === 'taken-over' ? formerDays : undefined;
    if (former !== undefined && profile.primary === profile.name) takeover.standIns.push(standInFor(profile, input));
    const override = overrideOf(profile.cleanup, status === 'takes-over' ? NEVER_DAYS : days);
    const inForce = override?.days ?? days;
    // The plan adds these counts up, so profiles that share their sessions count them once.
    const own = profile.primary === profile.name ? rulings : [];
    takeover.outlooks.push({
      profile: profile.name,
      days: inForce ?? null,
      setBy: override ? { file: override.file, managed: override.managed } : null,
      status,
      cause: (override ? causeWith(override.days) : cause)?.text ?? null,
      atRisk: rulings.filter(({ session }) => cleanupTimeOf(session, inForce, inventory) < now).length,
      formerDays: former ?? null,
      expireAfterDays:
        former === undefined || override
          ? null
          : Math.max(
              former,
              Math.ceil(maxBy(policy.rules.filter(isRemoval), (rule) => longestWaitOf(rule, policy)) / DAY),
            ),
      unselected: input.backups.has(profile.primary) ? 0 : countUnselected(own, policy),
      desktopKept: own.filter(
        ({ session }) => hasDesktopPeriod(session, inventory) && cleanupTimeOf(session, former, inventory) < Infinity,
      ).length,
    });
  }
  return takeover;
}

/** Counts the sessions that no removal would select, however old they got. */
function countUnselected(rulings: readonly Ruling[], { rules }: Policy): number {
  const kept = rulings.filter(({ verdict }) => verdict === 'keep');
  if (!kept[0]) return 0;
  const { world } = kept[0];
  const someday = { ...world, now: world.now + NEVER_DAYS * DAY, sessions: kept.map(({ session }) => session) };
  const removals = rules.filter(isSessionRule).filter((rule) => isRemoval(rule) && !isBudget(rule));
  const selections = removals.flatMap((rule) => selectMatching(rule, someday));
  return kept.length - new Set(selections.map(({ session }) => session)).size;
}

function statusOf({ cleanup }: Profile, policy: Policy, cause: Cause | undefined): CleanupOutlook['status'] {
  if (cleanup.days === undefined) return 'off';
  if (cleanup.days >= NEVER_DAYS) return cleanup.formerDays === undefined ? 'left' : 'taken-over';
  if (!cause) return 'left';
  if (policy.builtinCleanup === 'leave') return 'opted-out';
  return cleanup.obstacle === undefined ? 'takes-over' : 'cannot';
}

function causesFor(profile: Profile, days: number, rulings: readonly Ruling[], input: PlanInput): Cause[] {
  const { policy, backups, inventory, now } = input;
  const causes = policy.rules.flatMap((rule): Cause[] => {
    const isTarget =
      rule.action === 'handoff' && primaryOf(inventory, rule.to) === profile.primary && backups.has(profile.primary);
    const text = isTarget
      ? `the rule "${rule.name}" makes it a backup`
      : reaches(rule, profile, input)
        ? (outrunBy(rule, days * DAY, policy) ?? sparedBy(rule, input))
        : undefined;
    return text === undefined ? [] : [{ rule: rule.name, text }];
  });
  if (rulings.some(({ session }) => isPinned(session.id, inventory)))
    causes.push({ rule: PIN_RULE, text: 'a session is pinned' });
  if (backups.has(profile.primary)) causes.push({ rule: null, text: 'it is a backup' });
  const hasStaleMtime = (session: Session): boolean => {
    const { transcript } = mainCopy(session);
    const isRecent = now < cleanupTime(session.lastActive, days);
    return isRecent && transcript.mtimeMs < session.lastActive - DAY && expiresSoon([transcript], days, now);
  };
  if (rulings.some(({ session }) => hasStaleMtime(session)))
    causes.push({ rule: null, text: 'a recent session has an old mtime' });
  if (rulings.some(({ held }) => held?.hold === 'waiting'))
    causes.push({ rule: null, text: 'sessions wait for a copy' });
  return causes;
}

function reaches(rule: Rule, { primary }: Profile, { inventory }: PlanInput): boolean {
  const lists = rule.action === 'sweep' ? [rule.profile] : rule.match.map(({ profile }) => profile);
  return lists.some((names) => names?.some((name) => primaryOf(inventory, name) === primary) ?? true);
}

/** Why a cleanup with that period would get ahead of the rule. */
function outrunBy(rule: Rule, period: number, policy: Policy): string | undefined {
  if (rule.action === 'retain') return `the rule "${rule.name}" retains sessions`;
  if (isBudget(rule)) return `the rule "${rule.name}" keeps sessions within a budget`;
  const wait = longestWaitOf(rule, policy);
  // A rule that saves sessions has to come first; one that removes them may tie.
  const saves = rule.action === 'archive' || rule.action === 'handoff' || rule.action === 'export';
  return wait > period || (saves && wait === period)
    ? `the rule "${rule.name}" waits ${formatDuration(wait)}`
    : undefined;
}

/** Why the rule wants some sessions left alone, for no set time. */
function sparedBy(rule: Rule, { inventory }: PlanInput): string | undefined {
  if (!isSessionRule(rule)) return undefined;
  const isRemovable = (name: string): boolean =>
    inventory.profiles.some((it) => it.name === name && it.marker.removable);
  const needsDisk =
    rule.action === 'export'
      ? inventory.exports?.folderAt(rule.to).mayBeAway
      : rule.action === 'handoff' && isRemovable(rule.to);
  if (needsDisk) return `the rule "${rule.name}" may have to wait for a disk`;
  if (rule.action !== 'prune') return undefined;
  if (rule.match.some(({ backedUpIn }) => backedUpIn)) return `the rule "${rule.name}" waits for a backup`;
  const spares = rule.except.some(({ newerThan }) => newerThan === undefined);
  return spares ? `the rule "${rule.name}" makes an exception` : undefined;
}

function longestWaitOf(rule: Rule, { safety }: Policy): number {
  // The built-in cleanup never touches the history.
  if (rule.action === 'sweep') return rule.what.every((it) => it === 'history') ? 0 : rule.olderThan;
  const inProfile = rule.match.filter(({ archived }) => archived !== true);
  const isBatched = rule.action === 'prune' && !rule.permanent && inProfile.length > 0;
  const wait = Math.max(0, ...inProfile.map(waitOf), ...rule.except.map(({ newerThan = 0 }) => newerThan));
  return wait + (isBatched ? (safety.pruneEvery ?? 0) : 0);
}

function configureAction({ name, cleanup, marker }: Profile, cause: Cause, { inventory }: PlanInput): Draft {
  const { path, written, exists, recordPath, days } = cleanup;
  const oldRecord = inventory.probes.textAt(recordPath);
  const forget: Step[] = oldRecord === undefined ? [] : [{ op: 'erase', path: recordPath, text: oldRecord }];
  return newAction({
    type: 'configure',
    rule: cause.rule,
    reason: `the built-in cleanup deletes after ${days ?? 0} days, but ${cause.text}`,
    profile: name,
    steps: [
      ...forget,
      { op: 'write', path: recordPath, text: recordText({ settings: path, days }) },
      { op: 'period', path, from: written, to: String(NEVER_DAYS), ownFile: !exists },
    ],
    guards: presenceGuards(marker),
  });
}
