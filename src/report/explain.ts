import { groupBy, sumBy } from '../model/collections.js';
import type { ConditionResult, Departure, ExplainOutput, Explanation, RuleResult } from '../model/outputs/explain.js';
import type { Verdict } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { shortId } from '../model/session.js';
import { PIN_RULE } from '../model/stored/pins.js';
import { count, formatBytes, formatDay, formatDuration, formatTurns } from '../model/units.js';
import { command, quoted, text } from '../model/wording/text.js';
import { resumeLines, resumeThroughUs } from './resume.js';
import { aligned, clean, paragraph, sections, showPath, showText, showTime, type Style } from './style.js';
import { cut } from './table.js';

const MOST_ROWS = 30;
const TITLE_WIDTH = 80;

const DIRECTORIES = {
  present: '',
  deleted: ' (deleted)',
  unreachable: ' (cannot be reached)',
  foreign: ' (on another machine)',
  unknown: '',
};
const STANDINGS = {
  present: '',
  vanished: ', vanished: only the vault has it',
  archived: ', in the archive',
  waiting: ', which cannot be seen now',
};

const verdictOf = ({ verdict, rule }: { verdict: Verdict; rule: string | null }): string =>
  rule === null ? verdict : rule === PIN_RULE ? `${verdict} by a pin` : `${verdict} by "${clean(rule)}"`;

export function explanationLines(
  { project, sessions, gone, offline }: ExplainOutput,
  policy: Policy,
  style: Style,
): string[] {
  const unseen = offline.flatMap((clause) => paragraph(`Not searched: ${showText(clause, style)}.`, '', style));
  if (project !== null) return sections(projectLines(project, sessions, gone, style), unseen);
  if (sessions.length + gone.length === 0) {
    if (offline.length > 0) return ['No store that can be seen now has such a session.', ...unseen];
    return paragraph(
      "No profile, the vault or the trash has such a session, and sessionctl did not remove it. Claude Code's own cleanup deletes without a record.",
      '',
      style,
    );
  }
  const resumable = sessions[0]?.session ?? gone.find(({ inTrashUntil }) => inTrashUntil !== null);
  return sections(
    ...sessions.map((it) => sessionLines(it, style)),
    ...gone.map((it) => departureLines(it, sessions[0]?.session.profile, style)),
    unseen,
    resumeLines(resumable && resumeThroughUs(resumable.id, policy)),
  );
}

function sessionLines(explanation: Explanation, style: Style): string[] {
  const { session, reason, outranks, copiedTo, exportedTo, rules, next, cleanedUpOn, cleanupSetBy } = explanation;
  const { bold } = style.colors;
  const lastActive = Date.parse(session.lastActive);
  const facts = [
    ['title', `${cut(session.title ?? '(none)', TITLE_WIDTH)}${session.named ? ' (named)' : ''}`],
    ['profile', session.profile + STANDINGS[session.standing]],
    ['project', showPath(session.project, style) + DIRECTORIES[session.directory]],
    ['last message', `${showTime(lastActive)}, ${formatDuration(style.now - lastActive)} ago`],
    ['contents', `${formatTurns(session)}, ${formatBytes(session.bytes)}`],
    ['branch, origin', `${session.branch ?? 'unknown'}, ${session.origin ?? 'unknown'}`],
  ];
  const details = [
    `Why: ${showText(reason, style)}.`,
    ...(explanation.pinned ? [text`${quoted('unpin', shortId(session.id))} ends its pin.`] : []),
    ...(outranks.length > 0 ? [`It wins over ${outranks.map((name) => `"${name}"`).join(', ')}.`] : []),
    ...(copiedTo.length > 0 ? [`It is copied to ${copiedTo.join(' and ')}.`] : []),
    ...exportedTo.map((folder) => `It is exported to ${showPath(folder, style)}.`),
    next
      ? `On ${next.date} that becomes ${verdictOf(next)}, if nothing else changes.`
      : 'Time alone will not change that.',
    ...(cleanedUpOn === null
      ? []
      : [`But Claude Code's own cleanup deletes it at its first start from ${cleanedUpOn} on.`]),
    ...(cleanupSetBy === null ? [] : [`That period is set in ${showPath(cleanupSetBy, style)}.`]),
    ...(session.standing === 'vanished' ? ['sessionctl did not remove it.'] : []),
    ...(session.standing === 'vanished' || session.standing === 'archived'
      ? [text`To get it back: ${command('restore', shortId(session.id))}`]
      : []),
  ];
  return sections(
    [bold(session.id), ...aligned(facts.map((row) => ['', ...row.map(clean)]))],
    rules.flatMap((rule) => ruleLines(rule, style)),
    [bold(`Verdict: ${verdictOf(explanation)}`), ...details.flatMap((detail) => paragraph(detail, '  ', style))],
  );
}

function ruleLines({ name, action, selects, match, except, note }: RuleResult, style: Style): string[] {
  const { green, dim } = style.colors;
  const conditionLine = ({ wanted, answer, actual }: ConditionResult): string =>
    showText(`${wanted}: ${answer}, ${actual}`, style);
  const alternatives = (lists: readonly ConditionResult[][], lead: string): string[] =>
    lists.flatMap((list, at) =>
      list.map((condition, place) => `${place > 0 ? 'and ' : at > 0 ? 'or ' : lead}${conditionLine(condition)}`),
    );
  const lines = [
    ...alternatives(match, ''),
    ...alternatives(except, 'except if '),
    ...(note === null ? [] : [clean(note)]),
  ];
  const head = `  ${selects ? '✓' : '·'} ${clean(name)} (${showText(action, style)}) ${selects ? 'selects it' : 'does not select it'}`;
  return [selects ? green(head) : head, ...lines.map((line) => dim(`      ${line}`))];
}

/** `holder` is a profile that still has the session. */
function departureLines(
  { id, profile, run, time, action, rule, reason, to, inTrashUntil, keptBy }: Departure,
  holder: string | undefined,
  style: Style,
): string[] {
  const what =
    action === 'retire'
      ? `moved it to ${to ?? 'another profile'}`
      : action === 'archive'
        ? 'archived it'
        : 'removed it';
  const by = rule === null ? '' : `, by the rule "${rule}"`;
  const keeper = keptBy === PIN_RULE ? 'its pin' : `the rule "${keptBy ?? ''}"`;
  const stay = (until: string): string =>
    keptBy === undefined ? ` until ${formatDay(Date.parse(until))}` : `, and ${keeper} keeps it from expiring`;
  const way =
    inTrashUntil !== null
      ? text`It is in the trash${stay(inTrashUntil)}. To get it back: ${command('restore', shortId(id))}`
      : action === 'retire'
        ? text`To bring it back: ${command('handoff', profile, shortId(id), '-s', to ?? 'PROFILE')}`
        : holder !== undefined
          ? text`To get it back: ${command('handoff', profile, shortId(id), '-s', holder, '--copy')}`
          : action === 'archive'
            ? 'Something else has deleted it from the vault, so only a backup can bring it back.'
            : 'It is not in the trash any more, so sessionctl cannot bring it back.';
  const story = `On ${showTime(Date.parse(time))}, run ${run} ${what}${by}: ${showText(reason, style)}.`;
  return [
    style.colors.bold(`${id} is gone from ${clean(profile)}`),
    ...paragraph(clean(story), '  ', style),
    `  ${showText(way, style)}`,
  ];
}

function projectLines(
  project: string,
  sessions: readonly Explanation[],
  gone: readonly Departure[],
  style: Style,
): string[] {
  const { bold, dim } = style.colors;
  const limited = (rows: string[][], right: number[]): string[] => [
    ...aligned(
      rows.slice(0, MOST_ROWS).map((row) => ['', ...row.map(clean)]),
      right,
    ),
    ...(rows.length > MOST_ROWS ? [`  … and ${rows.length - MOST_ROWS} more; --json lists all.`] : []),
  ];
  const rules = [
    ...groupBy(
      sessions.flatMap((it) => it.rules),
      ({ name }) => name,
    ).values(),
  ].map((results) => {
    const { name, action } = results[0];
    const failed = results.flatMap(({ selects, match, note }) =>
      selects ? [] : (note ?? failedCondition(match) ?? 'an exception applies'),
    );
    const causes = [...groupBy(failed, String)].map(([cause, { length }]) => `${length}: ${showText(cause, style)}`);
    return [`${name} (${action})`, `selects ${results.length - failed.length}`, causes.join('; ')];
  });
  const rows = sessions.map((it) => [
    shortId(it.session.id),
    it.session.profile,
    formatDuration(style.now - Date.parse(it.session.lastActive)),
    verdictOf(it),
    it.next ? `from ${it.next.date}: ${verdictOf(it.next)}` : '',
  ]);
  const removed = gone.map(({ id, profile, time, run, rule, inTrashUntil }) => [
    shortId(id),
    profile,
    formatDay(Date.parse(time)),
    `run ${run}`,
    rule ?? 'no rule',
    inTrashUntil === null ? '' : 'in the trash',
  ]);
  const size = formatBytes(sumBy(sessions, ({ session }) => session.bytes));
  return sections(
    [
      bold(
        `${showPath(project, style)}${DIRECTORIES[sessions[0]?.session.directory ?? 'unknown']}: ${count(sessions.length, 'session')}, ${size}`,
      ),
    ],
    limited(rules, []),
    limited(rows, [3]),
    removed.length > 0 ? [bold('Removed by sessionctl'), ...limited(removed, [])] : [],
    rows.length + removed.length > 0
      ? [dim(showText(text`${quoted('explain', 'ID')} tells the whole story of one.`, style))]
      : [],
  );
}

function failedCondition(match: readonly ConditionResult[][]): string | undefined {
  const failures = match.map((conditions) => conditions.find(({ answer }) => answer !== 'yes'));
  const first = failures.includes(undefined) ? undefined : failures[0];
  return first && `${first.wanted}? ${first.answer}`;
}
