// A mark for each session, at its last message, in its project's lane.
import { groupBy, maxBy } from '../model/collections.js';
import type { Overview } from '../model/overview.js';
import { shortId } from '../model/session.js';
import { DAY, formatBytes, formatDay, formatTurns } from '../model/units.js';
import { axisStyle, chart, labelStyle, type Option, type Point } from './chart.js';
import { card } from './dom.js';
import { type Fate, fateLegend, fateTag, type Row } from './fate.js';
import type { Filter } from './filter.js';
import { fitting, type Lanes, lanesOf } from './lanes.js';
import { color } from './theme.js';
import { projectName } from './words.js';

const CROWD = 1500;

/** As in styles.css: shape tells verdicts apart for those who cannot tell their colours. */
const SYMBOLS: Record<Fate, string> = {
  held: 'rect',
  retain: 'circle',
  handoff: 'triangle',
  pack: 'rect',
  archive: 'rect',
  prune: 'diamond',
  delete: 'diamond',
  expiring: 'triangle',
  keep: 'circle',
};

export function timelineCard(
  overview: Overview,
  sessions: readonly Row[],
  show: (filter: Filter) => void,
): HTMLElement {
  const { summary } = overview;
  const lanes = lanesOf(summary.projects);
  // The rarest verdict is drawn last, so that no crowd hides it.
  const series = [...groupBy(sessions, ({ fate }) => fate).values()].sort((a, b) => b.length - a.length);
  const rowAt = ({ seriesIndex = 0, dataIndex }: Point): Row | undefined => series[seriesIndex]?.[dataIndex];

  return card(
    'timeline',
    'Sessions over time',
    'Each mark is a session, at its last message. A larger mark is a larger session.',
    chart({
      label: 'A timeline of sessions by project and outcome. The table of sessions has the same facts.',
      height: 84 + (lanes.height > 6 ? 32 : 40) * lanes.height,
      option: (isNarrow) => ({ ...axesOf(lanes, overview.time, isNarrow), series: marksOf(series, lanes, isNarrow) }),
      tip(point) {
        const row = rowAt(point);
        if (!row) return [];
        const facts = [formatDay(row.lastActive), formatBytes(row.diskBytes), formatTurns(row), row.profile];
        return [
          row.title ?? shortId(row.id),
          projectName(row.project),
          facts.join(' · '),
          fateTag(row.fate),
          row.reason,
        ];
      },
      pick: (point) => show({ words: rowAt(point)?.id }),
    }),
    fateLegend(sessions),
  );
}

function axesOf({ all, height }: Lanes, now: number, isNarrow: boolean): Option {
  const labels = new Map(all.map((lane) => [lane.top + lane.height / 2, fitting(lane, isNarrow ? 14 : 24)]));
  const margin = ({ min, max }: { min: number; max: number }): number => Math.max(DAY, (Math.max(max, now) - min) / 60);
  return {
    grid: { left: isNarrow ? 96 : 176, right: 8, top: 4, bottom: 60 },
    xAxis: {
      type: 'time',
      min: (extent) => extent.min - margin(extent),
      max: (extent) => Math.max(extent.max, now) + margin(extent),
      ...axisStyle(false),
      splitNumber: isNarrow ? 3 : 8,
      axisLabel: { ...labelStyle(), formatter: { year: '{yyyy}', month: '{MMM}', day: '{MMM} {d}' } },
    },
    yAxis: {
      type: 'value',
      min: 0,
      max: height,
      inverse: true,
      ...axisStyle(true),
      axisTick: { show: false, customValues: [...all.map(({ top }) => top), height] },
      axisLabel: {
        color: color('text'),
        customValues: [...labels.keys()],
        formatter(middle) {
          return labels.get(middle) ?? '';
        },
      },
    },
    dataZoom: {
      type: 'slider',
      height: 16,
      bottom: 10,
      showDataShadow: false,
      showDetail: false,
      brushSelect: false,
      borderColor: color('rule'),
      fillerColor: color('rule'),
      handleStyle: { color: color('card'), borderColor: color('muted') },
    },
  };
}

function marksOf(series: readonly [Row, ...Row[]][], lanes: Lanes, isNarrow: boolean): Option['series'] {
  const rows = series.flat();
  const largest = Math.max(
    1,
    maxBy(rows, ({ bytes }) => bytes),
  );
  const [least, range] = rows.length > CROWD ? [3, 9] : isNarrow ? [5, 7] : [6, 11];
  return series.map((group) => ({
    type: 'scatter',
    symbol: SYMBOLS[group[0].fate],
    symbolRotate: group[0].fate === 'expiring' ? 180 : 0,
    itemStyle: { color: color(group[0].fate), opacity: 0.8 },
    symbolSize: ([, , bytes = 0]: number[]) => least + range * Math.sqrt(bytes / largest),
    // Thousands of marks are drawn a slice a frame, and the page stays responsive meanwhile.
    progressiveThreshold: CROWD,
    progressive: CROWD,
    data: group.map((row, at) => [row.lastActive, lanes.depthOf(row.project, at), row.bytes]),
  }));
}
