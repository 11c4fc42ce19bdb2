import { memoize } from '../model/collections.js';
import { globTest } from '../model/glob.js';
import { isWithin } from '../model/paths.js';
import {
  type Conditions,
  exportRulesOf,
  isBudget,
  isSessionRule,
  type PruneRule,
  type Range,
  type Rule,
  type Selector,
  waitOf,
  type SessionRule,
} from '../model/policy.js';
import { formatDuration } from '../model/units.js';
import type { PolicyProblem } from './problems.js';

type ProfileTest = (profile: string) => boolean;

/** Finds prune rules that a broader, shorter one always beats: their author meant to keep those sessions longer. */
export function findBeatenRules(rules: readonly Rule[], mayBeBackup: ProfileTest): PolicyProblem[] {
  return [...findOutrun(['prune'], rules, mayBeBackup), ...findVoidExports(rules, mayBeBackup)];
}

/** What is only worth a warning: an overtaken rule that saves still saves what is old enough, and an idle prune loses nothing. */
export function findOvertakenRules(rules: readonly Rule[], mayBeBackup: ProfileTest): PolicyProblem[] {
  return [...findOutrun(['archive', 'handoff', 'export'], rules, mayBeBackup), ...findIdlePrunes(rules, mayBeBackup)];
}

/** Archiving wins over pruning, and a prune rule sees the archive only if it asks. */
function findIdlePrunes(rules: readonly Rule[], mayBeBackup: ProfileTest): PolicyProblem[] {
  const unbudgeted = rules.filter(isSessionRule).filter((rule) => !isBudget(rule));
  const archives = unbudgeted.filter(({ action }) => action === 'archive');
  return unbudgeted.flatMap((rule) => {
    const first = rule.action === 'prune' && archives.find((archive) => beats(archive, rule, mayBeBackup, true));
    if (!first) return [];
    const message =
      `"${rule.name}" prunes nothing, since "${first.name}" archives all of the same sessions first. ` +
      'To prune them from the archive, add "archived: true" to its "match"';
    return [{ ...rule.at, message }];
  });
}

/** Nothing that a permanent rule selects is exported, so "export, then delete for good" at one age would lose it all. */
function findVoidExports(rules: readonly Rule[], mayBeBackup: ProfileTest): PolicyProblem[] {
  const permanent = rules.filter(
    (rule): rule is PruneRule => rule.action === 'prune' && rule.permanent && !isBudget(rule),
  );
  return exportRulesOf({ rules }).flatMap((rule) => {
    const broad = permanent.find((candidate) => beats(candidate, rule, mayBeBackup, true));
    if (!broad) return [];
    const message =
      `"${rule.name}" would export nothing, since the permanent rule "${broad.name}" selects all of the same sessions. ` +
      'Export them sooner, or remove "permanent"';
    return [{ ...rule.at, message }];
  });
}

function findOutrun(
  actions: readonly Rule['action'][],
  rules: readonly Rule[],
  mayBeBackup: ProfileTest,
): PolicyProblem[] {
  const prunes = rules.filter((rule): rule is PruneRule => rule.action === 'prune' && !isBudget(rule));
  const waiting = rules.filter(isSessionRule).filter((rule) => actions.includes(rule.action) && !isBudget(rule));
  return waiting.flatMap((narrow) => {
    const broad = prunes.find((candidate) => candidate !== narrow && beats(candidate, narrow, mayBeBackup));
    if (!broad || narrow.match.some((inner) => isRetainedMeanwhile(inner, rules))) return [];
    const waits = formatDuration(Math.min(...narrow.match.map(waitOf)));
    const message =
      `"${narrow.name}" waits ${waits}, but "${broad.name}" prunes all of the same sessions sooner. ` +
      `To keep them for ${waits}, list them under "except" in "${broad.name}", or add a "retain" rule with "newerThan: ${waits}"`;
    return [{ ...narrow.at, message }];
  });
}

function isRetainedMeanwhile(inner: Selector, rules: readonly Rule[]): boolean {
  const retaining = rules.flatMap((rule) =>
    rule.action === 'retain' && rule.last === undefined && rule.except.every((it) => excludes(it, inner))
      ? rule.match
      : [],
  );
  return retaining.some(({ newerThan = Infinity, ...outer }) => newerThan >= waitOf(inner) && covers(outer, inner));
}

function beats(broad: SessionRule, narrow: SessionRule, mayBeBackup: ProfileTest, winsTies = false): boolean {
  if (broad.when && JSON.stringify(broad.when) !== JSON.stringify(narrow.when)) return false;
  return narrow.match.every(
    (inner) =>
      broad.except.every(
        (exception) => excludes(exception, inner) || narrow.except.some((own) => covers(own, exception)),
      ) &&
      broad.match.some(
        (outer) =>
          (winsTies || waitOf(outer) < waitOf(inner)) && sees(outer, inner, mayBeBackup) && covers(outer, inner),
      ),
  );
}

/** Some sessions are seen only by a selector that asks for them. */
function sees(outer: Selector, inner: Selector, mayBeBackup: ProfileTest): boolean {
  if (inner.archived === true && outer.archived !== true) return false;
  if (inner.origin?.includes('desktop') && !outer.origin) return false;
  return outer.profile !== undefined || !inner.profile?.some(mayBeBackup);
}

/** Whether an exception surely applies to none of the selector's sessions, as when it names another project. */
function excludes(exception: Selector, { project }: Selector): boolean {
  const apart = (a: string, b: string): boolean => !/[*?[{]/.test(a + b) && !isWithin(a, b) && !isWithin(b, a);
  return project !== undefined && exception.project?.every((a) => project.every((b) => apart(a, b))) === true;
}

/** Whether every session that `inner` matches is matched by `outer`. */
function covers(outer: Selector, inner: Selector): boolean {
  return (Object.keys(outer) as (keyof Conditions)[]).every((key) => {
    if (key === 'orphaned' && inner.missingFor !== undefined) return outer.orphaned;
    const [wide, tight] = [outer[key], inner[key]];
    if (wide === undefined || tight === undefined) return false;
    if (typeof wide === 'boolean') return wide === tight;
    if (typeof wide === 'number') return key === 'newerThan' ? wide >= Number(tight) : wide <= Number(tight);
    if (!Array.isArray(wide)) return spans(wide, tight as Range);
    return (tight as string[]).every((value) => wide.some((pattern) => includes(key, pattern, value)));
  });
}

function spans({ min = 0, max = Infinity }: Range, inner: Range): boolean {
  return min <= (inner.min ?? 0) && max >= (inner.max ?? Infinity);
}

/** Compiled once, since each rule is compared with every other. */
const projectGlobsOf = memoize((pattern: string) => [globTest(pattern), globTest(`${pattern}/**`)]);

function includes(key: keyof Conditions, pattern: string, value: string): boolean {
  if (key === 'project') return isWithin(value, pattern) || projectGlobsOf(pattern).some((fits) => fits(value));
  return key === 'id' ? value.startsWith(pattern) : value === pattern;
}
