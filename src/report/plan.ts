// The report of `apply`, dry or real.
import { groupBy, sumBy, unique } from '../model/collections.js';
import { entryOf } from '../model/json-entries.js';
import type { ApplyOutput } from '../model/outputs/apply.js';
import type { Decision, Hold, OverLimit, Plan, Verdict } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { storedBytesOf } from '../model/session.js';
import { PIN_RULE } from '../model/stored/pins.js';
import { count, formatBytes, formatDay, formatDuration, TYPICAL_PACK_RATIO } from '../model/units.js';
import { countedAmong, doubtsBehind, passingCommand } from '../model/wording/prune-limit.js';
import { quoted, text } from '../model/wording/text.js';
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
import { aligned, clean, paragraph, sections, showPath, showText, type Style } from './style.js';

export interface PlanReportOptions {
  policy: Policy;
  /** The policy is the starter one, since the user has none. */
  starter?: boolean;
  verbose?: boolean;
  forecast?: boolean;
}

export function planReport(changed: Changed<Plan>, options: PlanReportOptions, style: Style): string[] {
  const { work: plan, execution } = changed;
  const { bold } = style.colors;
  const detail: Detail = { verbose: options.verbose === true, decisions: plan.decisions, now: plan.now };
  const titled = (title: string, lines: string[]): string[] => (lines.length > 0 ? [bold(title), ...lines] : []);
  const actions = effectiveActions(changed);
  const isWorthTelling =
    !execution ||
    actions.some(({ type }) => type === 'configure') ||
    plan.cleanup.some(
      ({ status, atRisk, setBy, cause }) => status === 'cannot' || atRisk > 0 || (setBy !== null && cause !== null),
    );
  return sections(
    heading(changed, options, style),
    plan.actions.length + plan.blocked.length === 0
      ? ['Nothing to do.']
      : titled(execution ? 'Done' : 'Would do', actionLines(actions, detail, style)),
    titled('Stopped by the safety limit', [
      ...actionLines(plan.blocked, detail, style),
      ...limitLines(plan, options, style),
    ]),
    titled('Stays', stayingLines(plan.decisions, detail, style)),
    plan.unusedRules.length > 0 && !execution
      ? paragraph(clean(`Matched nothing: ${plan.unusedRules.join(', ')}`), '', style)
      : [],
    isWorthTelling ? cleanupLines(plan.cleanup, actions, style) : [],
    worktreeLines(plan.worktrees ?? [], detail.verbose, style),
    noticeLines(changed, style),
    setbackLines(changed, style),
    [...totalLines(changed, options.policy), ...undoHint(changed, style)],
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

const sizeOf = (decisions: readonly Decision[]): string =>
  formatBytes(sumBy(decisions, ({ session }) => storedBytesOf(session)));

function limitLines(plan: Plan, { starter }: PlanReportOptions, style: Style): string[] {
  if (plan.overLimit.length === 0) return [];
  const stopped = `That stops the ${count(plan.blocked.length, 'prune')} above, since a rule is stopped whole. All else goes on.`;
  const advice = text`${stopped} If that many are meant to go, run this once${starter ? text`, after ${quoted('init')}` : ''}:`;
  return [
    ...[...plan.overLimit.map(describeExcess), ...doubtsBehind(plan.overLimit), advice].flatMap((it) =>
      paragraph(it, '  ', style),
    ),
    `    ${showText(passingCommand(plan), style)}`,
  ].map((line) => style.colors.yellow(line));
}

function describeExcess(over: OverLimit): string {
  const { rule, limit } = over;
  const owner = rule === null ? 'safety.maxPrune' : `the maxPrune of "${rule}"`;
  return `${countedAmong(over)} is past ${owner} (${limit}).`;
}

const HOLDS: Record<Hold, string> = {
  running: 'open in a running client',
  active: 'recently changed',
  'pinned-job': "pinned in Claude Code's list of jobs",
  unreadable: 'not fully readable',
  restored: 'restored',
  contested: 'claimed by rival moves',
  desktop: 'from the desktop app',
  waiting: 'waiting for a copy or a disk',
};

function stayingLines(decisions: readonly Decision[], { verbose }: Detail, style: Style): string[] {
  const label = ({ verdict, rule, hold, reason, session }: Decision): string | undefined => {
    if (verdict === 'retain') return `retained by ${rule === PIN_RULE ? 'a pin' : (rule ?? '')}`;
    if (verdict === 'keep') return session.standing === 'archived' ? 'in the archive' : 'no rule removes';
    return hold && `held: ${hold === 'restored' ? reason : HOLDS[hold]}`;
  };
  const order = (text: string): number => ['retained', 'held', 'in', 'no'].findIndex((start) => text.startsWith(start));
  const groups = [...groupBy(decisions, label)].flatMap(([text, group]) => (text === undefined ? [] : { text, group }));
  groups.sort((a, b) => order(a.text) - order(b.text) || b.group.length - a.group.length);
  const heads = aligned(
    groups.map(({ text, group }) => [String(group.length), sizeOf(group), clean(text)]),
    [0, 1],
  );
  return groups.flatMap(({ group }, at) => {
    const rows = verbose
      ? group.map(({ session, reason }) => [
          session.id,
          clean(session.profile),
          showPath(session.project, style),
          showText(reason, style),
        ])
      : [];
    return [`  ${heads[at] ?? ''}`, ...aligned(rows).map((row) => `    ${style.colors.dim(row)}`)];
  });
}

function totalLines(changed: Changed<Plan>, { safety }: Policy): string[] {
  const { trashedBytes, freedBytes, copiedBytes, dryRun } = totalsOf(changed);
  const total = (bytes: number, fate: string): string[] => (bytes > 0 ? [`${formatBytes(bytes)} ${fate}`] : []);
  const totals = [
    ...total(trashedBytes, `to the trash (kept for ${formatDuration(safety.trashFor)})`),
    ...total(freedBytes, 'freed'),
    ...total(copiedBytes, 'copied'),
  ];
  const toPack = dryRun ? sumBy(changed.work.actions, ({ frees = 0, packsHere }) => (packsHere ? frees : 0)) : 0;
  const estimate = `Packing frees about ${formatBytes(Math.round(toPack * (1 - 1 / TYPICAL_PACK_RATIO)))}${freedBytes > 0 ? ' more' : ''}.`;
  return [
    ...(totals.length > 0 ? [`${totals.join(', ')}.`] : []),
    ...(toPack > 0 ? [estimate] : []),
    ...(dryRun ? ['Nothing was changed.'] : []),
  ];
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
