// Disk use by project, each divided by verdict.
import { groupBy, sumBy } from '../model/collections.js';
import type { Overview, SessionRow } from '../model/overview.js';
import { lastSegment } from '../model/paths.js';
import type { Verdict } from '../model/plan.js';
import { count, formatBytes } from '../model/units.js';
import { formatShare, VERDICT_MEANINGS, VERDICTS } from '../model/wording/space.js';
import { chart, type Option } from './chart.js';
import { button, card, figures } from './dom.js';
import type { Filter } from './filter.js';
import { verdictLegend } from './legend.js';
import { color } from './theme.js';
import { formatNumber, projectName } from './words.js';

/** Shares of the whole below which there is no room for a project's name, and for a size. */
const LEAST = { project: 0.012, label: 0.025 };

interface Tile {
  name: string;
  value: number;
  sessions: number;
  /** Undefined for the tile that the small projects share. */
  project: string | undefined;
  verdict?: Verdict;
}

export function treemapCard({ summary, sessions }: Overview, show: (filter: Filter) => void): HTMLElement {
  const { projects } = summary;
  const total = sumBy(projects, ({ bytes }) => bytes);
  const roomy = projects.filter(({ bytes }, rank) => rank < 8 || bytes >= LEAST.project * total);
  const largest = new Set(roomy.map(({ project }) => project));
  const groups = groupBy(sessions, ({ project }) => (largest.has(project) ? projectName(project) : undefined));
  const others = count(projects.length - largest.size, 'smaller project');
  const tilesOf = ([project, rows]: [string | undefined, SessionRow[]]): Tile & { children: Tile[] } => {
    const tile = (part: readonly SessionRow[]): Tile => ({
      name: project ?? others,
      value: sumBy(part, ({ diskBytes }) => diskBytes),
      sessions: part.length,
      project,
    });
    const children = VERDICTS.map((verdict) => ({
      ...tile(rows.filter((row) => row.verdict === verdict)),
      verdict,
      itemStyle: { color: color(`${verdict}-fill`) },
    }));
    return { ...tile(rows), children: children.filter((child) => child.sessions > 0) };
  };

  return card(
    'projects',
    'Space by project',
    'Each project, divided by verdict. Choose one to list its sessions.',
    chart({
      label: 'A treemap of disk use by project. The table below it has the figures.',
      height: 340,
      option: () => optionOf([...groups].map(tilesOf), total),
      tip({ data }) {
        const { name, value, sessions, verdict } = data as Partial<Tile>;
        if (value === undefined || sessions === undefined) return [`${formatBytes(total)} in all`];
        const size = `${formatBytes(value)} in ${count(sessions, 'session')}`;
        return [name, size, verdict && `${verdict}: ${VERDICT_MEANINGS[verdict]}`];
      },
      pick({ data }) {
        const { project, verdict } = data as Partial<Tile>;
        if (project !== undefined) show({ project, verdict });
      },
    }),
    verdictLegend(sessions),
    figures(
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
        formatShare(bytes, total),
      ]),
    ),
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
      roam: false,
      nodeClick: false,
      squareRatio: 1.2,
      breadcrumb: { show: false },
      emphasis: { disabled: true },
      label: {
        ...text,
        padding: 1,
        ellipsis: '…',
        formatter: ({ value }) => (Number(value) < LEAST.label * total ? '' : formatBytes(Number(value))),
      },
      levels: [
        { itemStyle: { gapWidth: 4, borderColor: color('card') } },
        {
          itemStyle: { gapWidth: 2, borderWidth: 3, borderRadius: 6, borderColor: color('rule') },
          upperLabel: {
            ...text,
            show: true,
            height: 24,
            fontWeight: 600,
            padding: [0, 0, 0, 3],
            ellipsis: '…',
            formatter: ({ name }) => lastSegment(name) || name,
          },
        },
        { itemStyle: { borderRadius: 4 } },
      ],
    },
  };
}
