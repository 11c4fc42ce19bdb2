import { groupBy } from '../model/collections.js';
import type { Usage } from '../model/outputs/report.js';
import type { Overview, Projection } from '../model/overview.js';
import { count, formatBytes, formatDay, YEAR } from '../model/units.js';
import { describeGrowth, FORECAST_LABELS } from '../model/wording/space.js';
import { axisStyle, chart, labelStyle, type Option } from './chart.js';
import { card, el, figures } from './dom.js';
import { color } from './theme.js';

interface Line {
  name: string;
  tone: 'accent' | 'builtin';
  usages: readonly Usage[];
}

const monthName = new Intl.DateTimeFormat('en', { month: 'short', year: 'numeric' });

function describe(usage: Usage | undefined): string {
  return usage ? `${formatBytes(usage.bytes)} in ${count(usage.sessions, 'session')}` : '';
}

export function projectionCard({ projection }: Overview): HTMLElement {
  const { times, withPolicy, builtinAlone } = projection;
  const builtin: Line = { name: FORECAST_LABELS.builtinAlone, tone: 'builtin', usages: builtinAlone };
  const lines: Line[] = withPolicy
    ? [{ name: FORECAST_LABELS.withPolicy, tone: 'accent', usages: withPolicy }, builtin]
    : [builtin];
  const key = ({ name, tone }: Line): HTMLElement => el('span', { class: `key ${tone}` }, name);
  return card(
    'projection',
    'The next twelve months',
    describeGrowth(projection.growth),
    chart({
      label: 'A line chart of projected disk use. The table below it has the figures.',
      height: 316,
      byAxis: true,
      option: (isNarrow) => optionOf(times, lines, isNarrow),
      tip: ({ dataIndex }) => [
        formatDay(times[dataIndex] ?? 0),
        ...lines.map((line) => el('span', {}, key(line), ` ${describe(line.usages[dataIndex])}`)),
      ],
    }),
    el(
      'ul',
      { class: 'legend' },
      ...lines.map((line) => el('li', {}, key(line), ` ends at ${describe(line.usages.at(-1))}`)),
    ),
    figures(
      'Figures and assumptions',
      ['Date', ...lines.map(({ name }) => name)],
      times.map((time, at) => [formatDay(time), ...lines.map(({ usages }) => describe(usages[at]))]),
      assumptionsOf(projection),
    ),
  );
}

function assumptionsOf({ withPolicy, periods, growth }: Projection): string {
  const cleanups = [...groupBy(periods, ({ days }) => days)].map(([days, group]) => {
    const profiles = group.map(({ profile }) => profile).join(', ');
    return days === null ? `nothing in ${profiles}` : `sessions after ${count(days, 'day')} in ${profiles}`;
  });
  return [
    ...(withPolicy
      ? [
          'The policy is applied every day, and safety.maxPrune never stops it. Its line includes the archive, the trash and backups, in which a session counts again.',
        ]
      : []),
    ...(withPolicy && growth.bundled
      ? [
          'New sessions are so many that like ones are judged in bundles, so rules that count sessions or test their size are only approximated.',
        ]
      : []),
    `Claude Code's cleanup alone deletes ${cleanups.join('; ')}. Its line has no archive and no trash.`,
    'Old sessions do not grow, and plugins and memory do not grow.',
  ].join(' ');
}

function optionOf(times: readonly number[], lines: readonly Line[], isNarrow: boolean): Option {
  const [now = 0] = times;
  return {
    grid: { left: 58, right: 32, top: 12, bottom: 26 },
    xAxis: {
      type: 'value',
      max: YEAR,
      interval: YEAR / (isNarrow ? 2 : 4),
      ...axisStyle(false),
      axisLabel: { ...labelStyle(), formatter: (ahead) => (ahead === 0 ? 'Now' : monthName.format(now + ahead)) },
    },
    yAxis: {
      type: 'value',
      minInterval: 1,
      ...axisStyle(true),
      axisLabel: { ...labelStyle(), formatter: (bytes) => formatBytes(bytes) },
    },
    series: lines.map(({ tone, usages }) => ({
      type: 'line',
      data: usages.map(({ bytes }, at) => [(times[at] ?? now) - now, bytes]),
      color: color(tone),
      symbol: 'circle',
      showSymbol: false,
      emphasis: { disabled: true },
      lineStyle: { width: 2.5, type: tone === 'accent' ? 'solid' : 'dashed' },
      areaStyle: { opacity: tone === 'accent' ? 0.1 : 0 },
    })),
  };
}
