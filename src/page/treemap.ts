// Disk use by project, each divided by verdict.
import { groupBy, sumBy } from '../model/collections.js';
import type { ReportOutput } from '../model/outputs/report.js';
import { count, formatBytes, formatNumber } from '../model/units.js';
import { formatShare } from '../model/wording/space.js';
import { chart, type Option } from './chart.js';
import { button, card, figures } from './dom.js';
import { type Fate, FATE_WORDS, fateLegend, FATES, type Row } from './fate.js';
import type { Filter } from './filter.js';
import { color } from './theme.js';
import { projectName, shortNames } from './words.js';

/** Shares of the whole below which there is no room for a project's name, and for a size. */
const LEAST = { project: 0.012, label: 0.025 };

/** A project, or the part of it that has one fate. */
interface Tile {
  /** The project's short name. */
  name: string;
  value: number;
  /** Undefined for the tile that the small projects share. */
  project: string | undefined;
  /** About the whole project. */
  total: string;
  part?: { fate: Fate; size: string };
}

export function treemapCard(
  { projects, bytes: onDisk }: ReportOutput,
  sessions: readonly Row[],
  show: (filter: Filter) => void,
): HTMLElement {
  const total = sumBy(projects, ({ bytes }) => bytes);
  const roomy = projects.filter(({ bytes }, rank) => rank < 8 || bytes >= LEAST.project * total);
  const largest = new Set(roomy.map(({ project }) => project));
  const names = shortNames(projects.map(({ project }) => project));
  const groups = groupBy(sessions, ({ project }) => (largest.has(project) ? projectName(project) : undefined));
  const others = count(projects.length - largest.size, 'smaller project');
  const bytesIn = (rows: readonly Row[]): number => sumBy(rows, ({ diskBytes }) => diskBytes);
  const sizeOf = (rows: readonly Row[]): string => `${formatBytes(bytesIn(rows))} in ${count(rows.length, 'session')}`;
  const tilesOf = ([project, rows]: [string | undefined, Row[]]): Tile & { children: Tile[] } => {
    const whole: Tile = {
      name: project === undefined ? others : (names.get(project) ?? project),
      value: bytesIn(rows),
      project,
      total: `${sizeOf(rows)}, ${formatShare(bytesIn(rows), onDisk)} of all`,
    };
    const children = FATES.flatMap((fate) => {
      const part = rows.filter((row) => row.fate === fate);
      const itemStyle = { color: color(`${fate}-fill`) };
      return part.length === 0 ? [] : { ...whole, value: bytesIn(part), part: { fate, size: sizeOf(part) }, itemStyle };
    });
    return { ...whole, children };
  };
  const table = figures(
    `${count(projects.length, 'project')} as a table`,
    ['Project', 'Sessions', 'Size', 'Share'],
    projects.map(({ project, orphaned, sessions, bytes }) => [
      button(
        { class: 'link' },
        () => show({ project: projectName(project) }),
        projectName(project),
        orphaned && ' (folder deleted)',
      ),
      formatNumber(sessions),
      formatBytes(bytes),
      formatShare(bytes, onDisk),
    ]),
    `A share is of all ${formatBytes(onDisk)} on disk, of which the projects' sessions have ${formatBytes(total)}.`,
  );

  return card(
    'projects',
    'Space by project',
    'Each project, divided by what becomes of its sessions. Choose one to list its sessions.',
    chart({
      label: 'A treemap of disk use by project. The table below it has the figures.',
      height: 340,
      option: () => optionOf([...groups].map(tilesOf), total),
      tip({ data }) {
        const { name, project, total: size, part } = data as Partial<Tile>;
        if (size === undefined) return [`${formatBytes(total)} in all projects`];
        return [
          project ?? name,
          size,
          part && `${FATE_WORDS[part.fate].label} ${FATE_WORDS[part.fate].meaning}: ${part.size}`,
        ];
      },
      pick({ data }) {
        const { project, total: size } = data as Partial<Tile>;
        if (project !== undefined) show({ project });
        else if (size !== undefined) table.open = true;
      },
    }),
    fateLegend(sessions),
    table,
  );
}

function optionOf(data: Tile[], total: number): Option {
  const text = { color: color('text'), fontSize: 12 };
  return {
    series: {
      type: 'treemap',
      data,
      left: 0,
      right: 0,
      top: 0,
      bottom: 0,
      // Where a project's parts have no room, it shows through, and would take a colour of ECharts' own.
      color: [color('rule')],
      visibleMin: 0,
      roam: false,
      nodeClick: false,
      squareRatio: 1.2,
      breadcrumb: { show: false },
      emphasis: { disabled: true },
      label: {
        ...text,
        padding: 1,
        overflow: 'break',
        lineHeight: 14,
        formatter: ({ value }) => (Number(value) < LEAST.label * total ? '' : formatBytes(Number(value))),
      },
      levels: [
        { itemStyle: { gapWidth: 4, borderColor: color('card') } },
        {
          itemStyle: { gapWidth: 2, borderWidth: 3, borderRadius: 6, borderColor: color('rule') },
          upperLabel: {
            ...text,
            show: true,
            height: 34,
            lineHeight: 15,
            fontWeight: 600,
            padding: [0, 0, 0, 3],
            ellipsis: '…',
            formatter: ({ name, value }) => `${name}\n${formatBytes(Number(value))}`,
          },
        },
        { itemStyle: { borderRadius: 4 } },
      ],
    },
  };
}
