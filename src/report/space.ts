import { sumBy } from '../model/collections.js';
import type { ProjectSpace, ReportOutput, Usage, YearForecast } from '../model/outputs/report.js';
import type { Verdict } from '../model/plan.js';
import { count, formatBytes } from '../model/units.js';
import { describeGrowth, describeVault, FORECAST_LABELS, KIND_LABELS, VERDICT_WORDS } from '../model/wording/space.js';
import { quoted, text } from '../model/wording/text.js';
import { type Bar, barLines } from './bars.js';
import { aligned, clean, paragraph, sections, showPath, showText, type Style } from './style.js';

const PAINTS = {
  held: 'yellow',
  retain: 'green',
  handoff: 'blue',
  archive: 'magenta',
  prune: 'red',
  keep: 'gray',
} as const satisfies Record<Verdict, string>;

/** Projects past `limit` share one row. */
export function spaceLines(report: ReportOutput, limit: number, style: Style): string[] {
  const { bytes, sessions, projects, kinds, verdicts, policy, problems } = report;
  const { colors } = style;
  const section = (heading: string, bars: readonly Bar[]): string[] =>
    bars.length === 0 ? [] : [colors.bold(heading), ...barLines(bars, bytes, style)];
  return sections(
    [
      `${colors.bold(formatBytes(bytes))} on disk: ${count(sessions, 'session')} in ${count(projects.length, 'project')}`,
    ],
    section('By profile', placeBars(report, style)),
    section('By project', projectBars(projects, limit, style)),
    section(
      'By kind of file',
      kinds.map(({ kind, files, bytes }) => ({ bytes, label: KIND_LABELS[kind], note: count(files, 'file') })),
    ),
    section(
      `Under ${showPath(policy, style)}`,
      verdicts.map(({ verdict, sessions, bytes }) => ({
        bytes,
        label: `${VERDICT_WORDS[verdict].label} ${VERDICT_WORDS[verdict].meaning}`,
        note: count(sessions, 'session'),
        paint: colors[PAINTS[verdict]],
      })),
    ),
    forecastLines(report.forecast, style),
    problems.map((problem) => colors.yellow(`Not counted: ${showText(problem, style)}`)),
    [
      ...(policy === null ? [text`There is no policy yet: ${quoted('init')} writes one.`] : []),
      text`${quoted('report', '--html')} adds charts, every session and what the next run does.`,
    ].flatMap((hint) => paragraph(hint, '', style).map(colors.dim)),
  );
}

function forecastLines({ growth, withPolicy, builtinAlone }: YearForecast, style: Style): string[] {
  const { bold, dim } = style.colors;
  const rowOf = (label: string, usage: Usage | null): string[][] =>
    usage ? [[formatBytes(usage.bytes).padStart(9), label, dim(count(usage.sessions, 'session'))]] : [];
  return [
    bold('In twelve months'),
    ...aligned([
      ...rowOf(FORECAST_LABELS.withPolicy, withPolicy),
      ...rowOf(FORECAST_LABELS.builtinAlone, builtinAlone),
    ]),
    ...paragraph(describeGrowth(growth), '  ', style).map(dim),
  ];
}

function placeBars(report: ReportOutput, style: Style): Bar[] {
  const { profiles, vault, trash } = report;
  const bars: Bar[] = profiles.map(({ name, online, sessions, bytes }) => ({
    bytes,
    label: clean(name),
    note: online ? count(sessions, 'session') : 'offline',
  }));
  const paint = style.colors.gray;
  if (!vault.online || vault.sessions > 0 || vault.bytes > 0)
    bars.push({ bytes: vault.bytes, label: '(archive)', note: describeVault(report), paint });
  if (trash.entries > 0 || trash.bytes > 0)
    bars.push({ bytes: trash.bytes, label: '(trash)', note: count(trash.entries, 'entry', 'entries'), paint });
  return bars;
}

function projectBars(projects: readonly ProjectSpace[], limit: number, style: Style): Bar[] {
  const bars: Bar[] = projects.slice(0, limit).map(({ project, orphaned, sessions, bytes }) => ({
    bytes,
    label: showPath(project, style),
    note: `${count(sessions, 'session')}${orphaned ? ', folder deleted' : ''}`,
  }));
  const others = projects.slice(limit);
  if (others.length === 0) return bars;
  return [
    ...bars,
    {
      bytes: sumBy(others, ({ bytes }) => bytes),
      label: `… and ${others.length} more`,
      note: count(
        sumBy(others, ({ sessions }) => sessions),
        'session',
      ),
      isRest: true,
    },
  ];
}
