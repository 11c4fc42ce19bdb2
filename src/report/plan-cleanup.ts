// What Claude Code's own cleanup would do, and what the plan does about it.
import { groupBy, maxBy, sumBy } from '../model/collections.js';
import type { Action, CleanupOutlook, OldWorktree } from '../model/plan.js';
import { count, formatBytes } from '../model/units.js';
import { quoted, text, type Text } from '../model/wording/text.js';
import { removalCommandOf } from '../model/wording/worktrees.js';
import { clean, paragraph, showPath, type Style } from './style.js';

const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

/** Of profiles that differ only in their sessions. */
function describe(alike: readonly [CleanupOutlook, ...CleanupOutlook[]], style: Style): Text {
  const [{ days, setBy, status, cause }] = alike;
  const atRisk = sumBy(alike, (it) => it.atRisk);
  const period = `it deletes sessions after ${count(days ?? 0, 'day')}`;
  const threat = `${period}${atRisk > 0 ? `, and would take ${count(atRisk, 'session')} at its next start` : ''}.`;
  if (setBy) {
    const ahead =
      cause === null
        ? ''
        : ` It gets ahead of the policy, since ${cause}. The archive keeps a copy only of retained sessions.`;
    const source = setBy.managed ? 'the managed settings' : "a project's settings";
    return `${threat} That is set by ${source}, ${showPath(setBy.file, style)}, which sessionctl cannot override.${ahead}`;
  }
  switch (status) {
    case 'off':
      return text`it does not run, since settings.json is invalid. See ${quoted('doctor')}.`;
    case 'taken-over':
      return 'sessionctl has taken over.';
    case 'takes-over':
      return `${period}. That would get ahead of the policy, since ${cause ?? ''}. So sessionctl takes over.`;
    case 'cannot':
      return `${threat} It gets ahead of the policy, since ${cause ?? ''}, but settings.json is read-only. Set "cleanupPeriodDays": 36500 at its source.`;
    case 'opted-out':
      return `${threat} It gets ahead of the policy, since ${cause ?? ''}; "builtinCleanup: leave" lets it.`;
    case 'left':
      return `${threat} No rule waits longer, so it is left as it is.`;
  }
}

/** What the takeovers of a run write, and what becomes of the things that the cleanup no longer removes. */
function consequences(outlooks: readonly CleanupOutlook[], actions: readonly Action[], style: Style): string[] {
  const steps = actions.flatMap(({ type, steps }) => (type === 'configure' ? steps : []));
  const settings = steps.filter((it) => it.op === 'period');
  const files = settings.map(({ path }) => showPath(path, style));
  const desktopKept = sumBy(outlooks, (it) => it.desktopKept);
  const sentences = [];
  if (settings[0])
    sentences.push(
      `It writes "cleanupPeriodDays": ${settings[0].to ?? ''} into ${listed(files)}, and itself moves old logs and temp files to the trash. If you stop using sessionctl, set that period back.`,
    );
  if (desktopKept > 0)
    sentences.push(
      `That also keeps ${count(desktopKept, 'session')} of the desktop app, whatever desktopSessionCleanupPeriodDays says. Only a rule with "origin: desktop" removes those.`,
    );
  return sentences;
}

const MOST_COMMANDS = 10;

export function worktreeLines(worktrees: readonly OldWorktree[], verbose: boolean, style: Style): string[] {
  if (worktrees.length === 0) return [];
  const shown = verbose ? worktrees : worktrees.slice(0, MOST_COMMANDS);
  const amount = `${count(worktrees.length, 'old worktree')}, ${formatBytes(sumBy(worktrees, ({ bytes }) => bytes))}`;
  const advice = `Subagents left ${amount}. Claude Code no longer removes them, and sessionctl changes nothing in a repository. These commands do, unless one has uncommitted work:`;
  return [
    style.colors.bold('Worktrees'),
    ...paragraph(advice, '  ', style),
    // A command stays on one line, so that it can be copied.
    ...shown.map((worktree) => `    ${clean(removalCommandOf(worktree))}`),
    ...(shown.length < worktrees.length
      ? [`  … and ${worktrees.length - shown.length} more; --verbose lists all.`]
      : []),
  ];
}

/** Whether the cleanup goes on deleting after the plan, ahead of a rule or among the sessions that stay. */
function isThreat({ status, setBy, cause, atRisk }: CleanupOutlook): boolean {
  const goesOn = setBy !== null || (status !== 'takes-over' && status !== 'taken-over');
  return goesOn && (cause !== null || atRisk > 0);
}

/** Unless `inFull`, only what the plan cannot prevent. */
export function cleanupLines(
  outlooks: readonly CleanupOutlook[],
  actions: readonly Action[],
  inFull: boolean,
  style: Style,
): string[] {
  const shown = outlooks.filter(inFull ? ({ status, days }) => status !== 'left' || (days ?? 0) < 36500 : isThreat);
  if (shown.length === 0) return [];
  const alike = groupBy(shown, ({ days, setBy, status, cause }) => JSON.stringify([days, setBy, status, cause]));
  const lines = [
    ...[...alike.values()].map(
      (group) => text`In ${listed(group.map(({ profile }) => profile))}, ${describe(group, style)}`,
    ),
    ...(inFull ? consequences(shown, actions, style) : []),
  ].flatMap((it) => paragraph(it, '    ', style).map((line, at) => (at === 0 ? line.slice(2) : line)));
  const stranded = shown.filter(
    ({ expireAfterDays, unselected }) => inFull && expireAfterDays !== null && unselected > 0,
  );
  const sessions = sumBy(stranded, ({ unselected }) => unselected);
  const lead = `No rule removes ${count(sessions, 'session')}, so they now stay for ever. The first of these rules would pack them, and the second prune them:`;
  const match = `match: { olderThan: ${maxBy(stranded, ({ expireAfterDays }) => expireAfterDays ?? 0)}d }`;
  const advice = [
    ...paragraph(lead, '  ', style),
    `    - { name: pack-the-rest, action: archive, compress: true, ${match} }`,
    `    - { name: prune-the-rest, action: prune, ${match} }`,
  ];
  return [style.colors.bold("Claude Code's own cleanup"), ...lines, ...(stranded.length > 0 ? advice : [])];
}
