// The rows of the timeline: one for each of the largest projects, and one that the others share.
import { sumBy } from '../model/collections.js';
import type { ProjectSpace } from '../model/outputs/report.js';
import { projectName, shortNames, squeezed } from './words.js';

const OWN_LANES = 10;
const CROWDED_LANE = 400;
const MARGIN = 0.22;
/** Its multiples spread evenly over a lane, and the same way on every visit. */
const GOLDEN_RATIO = 0.618034;

interface Lane {
  label: string;
  /** For when `label` is too long. */
  short?: string;
  top: number;
  height: number;
}

export interface Lanes {
  all: Lane[];
  /** Of all together. A project's own lane is 1 high. */
  height: number;
  /** How far down a project's nth mark lies. */
  depthOf(project: string | null, nth: number): number;
}

export function fitting({ label, short = label }: Lane, length: number): string {
  return label.length <= length ? label : squeezed(short, length);
}

export function lanesOf(projects: readonly ProjectSpace[]): Lanes {
  const names = shortNames(projects.map(({ project }) => project));
  const own = new Map<string | null, Lane>(
    projects
      .slice(0, OWN_LANES)
      .map(({ project }, top) => [
        project,
        { label: projectName(project), short: names.get(projectName(project)), top, height: 1 },
      ]),
  );
  const others = projects.slice(OWN_LANES);
  const isCrowded = sumBy(others, ({ sessions }) => sessions) > CROWDED_LANE;
  const shared: Lane = { label: `${others.length} more`, top: own.size, height: isCrowded ? 3 : 1 };
  const all = [...own.values(), ...(others.length > 0 ? [shared] : [])];
  return {
    all,
    height: sumBy(all, ({ height }) => height),
    depthOf(project, nth) {
      const { top, height } = own.get(project) ?? shared;
      return top + MARGIN + (height - 2 * MARGIN) * ((0.5 + nth * GOLDEN_RATIO) % 1);
    },
  };
}
