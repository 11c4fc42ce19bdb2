// The report of `apply`, dry or real.
import { AGENT_TITLES } from '../model/agents.js';
import { sumBy, unique } from '../model/collections.js';
import { entryOf } from '../model/json-entries.js';
import type { ApplyOutput } from '../model/outputs/apply.js';
import type { OverLimit, Plan, Verdict } from '../model/plan.js';
import { isSessionRule, NAMING_MATCHERS, type Policy, type Rule } from '../model/policy.js';
import { count, formatBytes, formatDay, formatDuration, packingGain } from '../model/units.js';
import { countedAmong, doubtsBehind, passingCommand } from '../model/wording/prune-limit.js';
import { quoted, sentences, type Text, text } from '../model/wording/text.js';
import {
  type Changed,
  changeOutput,
  effectiveActions,
  noticeLines,
  setbackLines,
  totalsOf,
  undoHint,
} from './change.js';
import { actionLines, type Detail } from './plan-actions.js';
import { cleanupLines, worktreeLines } from './plan-cleanup.js';
import { sizeOf, stayingLines } from './plan-staying.js';
import { clean, paragraph, sections, showPath, showText, type Style } from './style.js';

export interface PlanReportOptions {
  policy: Policy;
  /** The policy is the starter one, since the user has none. */
  starter?: boolean;
  verbose?: boolean;
  forecast?: boolean;
}

export function planReport(changed: Changed<Plan>, options: PlanReportOptions, style: Style): string[] {
  const { work: plan, execution } = changed;
  const { policy, verbose = false } = options;
  const detail: Detail = { ...plan, verbose, isDone: execution !== undefined };
  const actions = effectiveActions(changed);
  const work = actionLines(actions, detail, style);
  const idle =
    plan.actions.length === 0 ? 'Nothing to do.' : 'No session is moved or removed. -v lists the routine work.';
  const isTakeoverTold = verbose || (execution !== undefined && actions.some(({ type }) => type === 'configure'));
  return sections(
    heading(changed, options, style),
    [
      ...titled(execution ? 'Done' : 'Would do', work, style),
      ...(work.length + plan.blocked.length === 0 && actions.length === plan.actions.length ? [idle] : []),
      ...stoppedLines(plan, options, style),
      ...titled('Stays', stayingLines(plan, actions, options, style), style),
    ],
    cleanupLines(plan.cleanup, actions, isTakeoverTold, style),
    isTakeoverTold ? worktreeLines(plan.worktrees ?? [], verbose, style) : [],
    noticeLines(changed, style),
    setbackLines(changed, style),
    [
      ...(execution ? [] : unusedRuleLines(plan, options, style)),
      ...paragraph(totalsText(changed, policy), '', style).filter(Boolean),
      ...archiveLines(changed, style),
      ...usageLines(changed, style),
      ...undoHint(changed, style),
    ],
  );
}

function titled(title: string, lines: readonly string[], { colors }: Style): string[] {
  return lines.length > 0 ? [colors.bold(title), ...lines.map((line) => `  ${line}`)] : [];
}

/** A rule that only waits for its time is no news. One with a name in it may be misspelt. */
function unusedRuleLines({ unusedRules }: Plan, { policy, verbose }: PlanReportOptions, style: Style): string[] {
  // A profile's name was checked when the policy was read.
  const unchecked = NAMING_MATCHERS.filter((key) => key !== 'profile');
  const hasNames = (rule: Rule): boolean =>
    isSessionRule(rule) && rule.match.some((selector) => unchecked.some((key) => selector[key]));
  const suspects = new Set(policy.rules.filter(hasNames).map(({ name }) => name));
  const names = unusedRules.filter((name) => verbose === true || suspects.has(name));
  return names.length === 0 ? [] : paragraph(`Matched nothing: ${names.join(', ')}`, '', style);
}

/** The one thing that surprises. A real run says it only while the archive is new. */
function archiveLines(changed: Changed<Plan>, style: Style): string[] {
  const { decisions } = changed.work;
  const leaving = new Set(
    effectiveActions(changed).flatMap(({ type, profile }) => (type === 'archive' ? profile : [])),
  );
  const isKnown = changed.execution && decisions.some(({ session }) => session.standing === 'archived');
  if (leaving.size === 0 || isKnown) return [];
  const agents = unique(decisions.flatMap(({ session }) => (leaving.has(session.profile) ? session.agent : [])));
  const clients = agents.map((agent) => `${AGENT_TITLES[agent]}'s`).join(' or ');
  const advice = text`A session in the archive leaves ${clients} /resume list. ${quoted('find', 'WORDS')} and ${quoted('resume', 'ID')} still reach it.`;
  return paragraph(advice, '', style);
}

function usageLines(changed: Changed<Plan>, style: Style): string[] {
  const hasPacked = changed.execution?.results.some(({ packBytes }) => packBytes !== undefined);
  if (!hasPacked || changed.work.decisions.some(({ session }) => session.inVault?.pack)) return [];
  return usageAdvice(style);
}

export function usageAdvice(style: Style): string[] {
  return paragraph(
    text`A usage reporter such as ccusage sees packed sessions only through ${quoted('usage-dirs')}.`,
    '',
    style,
  );
}

function heading(
  { work: plan, execution }: Changed<Plan>,
  { policy, starter, forecast }: PlanReportOptions,
  style: Style,
): string[] {
  const name = starter
    ? 'the starter policy'
    : policy.file === undefined
      ? 'the pins, with no policy'
      : showPath(policy.file, style);
  const title = execution
    ? `Applied ${name}`
    : forecast
      ? `Forecast of ${name} for ${formatDay(plan.now)}`
      : `Dry run of ${name}`;
  const profiles = unique(plan.decisions.map(({ session }) => session.profile));
  const where = profiles.length > 0 ? `, in ${clean(profiles.join(', '))}` : '';
  return [
    style.colors.bold(title),
    ...(starter ? [showText(text`You have no policy yet. ${quoted('init')} writes this one.`, style)] : []),
    `${count(plan.decisions.length, 'session')}, ${sizeOf(plan.decisions)}${where}`,
  ];
}

export function stoppedLines(plan: Plan, { starter, verbose = false }: PlanReportOptions, style: Style): string[] {
  if (plan.overLimit.length === 0) return [];
  const stopped = `That stops the ${count(plan.blocked.length, 'prune')} above, since a rule is stopped whole. All else goes on.`;
  const advice = text`${stopped} If that many are meant to go, run this once${starter ? text`, after ${quoted('init')}` : ''}:`;
  const lines = [
    ...[...plan.overLimit.map(describeExcess), ...doubtsBehind(plan.overLimit), advice].flatMap((it) =>
      paragraph(it, '', { ...style, width: style.width - 2 }),
    ),
    `  ${showText(passingCommand(plan), style)}`,
  ];
  const prunes = actionLines(plan.blocked, { ...plan, verbose, isDone: false }, style);
  return titled('Stopped by the safety limit', [...prunes, ...lines.map((line) => style.colors.yellow(line))], style);
}

function describeExcess(over: OverLimit): string {
  const { rule, limit } = over;
  const owner = rule === null ? 'safety.maxPrune' : `the maxPrune of "${rule}"`;
  return `${countedAmong(over)} is past ${owner} (${limit}).`;
}

function totalsText(changed: Changed<Plan>, { safety }: Policy): Text {
  const { trashedBytes, freedBytes, dryRun } = totalsOf(changed);
  const toPack = dryRun ? sumBy(changed.work.actions, ({ frees = 0, packsHere }) => (packsHere ? frees : 0)) : 0;
  const freed = formatBytes(freedBytes + packingGain(toPack));
  return sentences(
    freedBytes + toPack > 0 && `${dryRun ? 'That frees' : 'That freed'} ${toPack > 0 ? 'about ' : ''}${freed}.`,
    trashedBytes > 0 && `The trash keeps ${formatBytes(trashedBytes)} for ${formatDuration(safety.trashFor)}.`,
    dryRun && 'Nothing was changed.',
  );
}

export function applyOutput(changed: Changed<Plan>, { policy, starter }: PlanReportOptions): ApplyOutput {
  const { decisions, blocked, unusedRules, overLimit, cleanup, worktrees, now } = changed.work;
  const { actions, notices, summary } = changeOutput(changed);
  const verdicts: Record<Verdict, number> = { held: 0, retain: 0, handoff: 0, archive: 0, prune: 0, keep: 0 };
  for (const { verdict } of decisions) verdicts[verdict]++;
  return {
    sessions: decisions.map(
      ({ session: { id, profile, project = null, standing }, verdict, rule, reason, copiedTo, exportedTo }) => ({
        id,
        profile,
        project,
        verdict,
        rule,
        reason,
        standing,
        copiedTo: [...copiedTo],
        exportedTo: [...exportedTo],
      }),
    ),
    actions,
    blocked: blocked.map(entryOf),
    notices,
    summary: {
      ...summary,
      policy: starter ? null : (policy.file ?? null),
      asOf: new Date(now).toISOString(),
      sessions: decisions.length,
      verdicts,
      unusedRules,
      overLimit,
      cleanup,
      worktrees,
    },
  };
}
