// The rows of the timeline: one for each of the largest projects, and a band that the others share.
import { sumBy } from '../model/collections.js';
import type { ProjectSpace } from '../model/outputs/report.js';
import { projectName } from './words.js';

const OWN_LANES = 10;
const CROWDED_LANE = 400;
const MARGIN = 0.22;
/** Its multiples spread evenly over a lane, and the same way on every visit. */
const GOLDEN_RATIO = 0.618034;

export interface Lanes {
  rows: { label: string; shaded: boolean }[];
  /** How far down a project's nth mark lies, in rows. */
  depthOf(project: string | null, nth: number): number;
}

export function lanesOf(projects: readonly ProjectSpace[]): Lanes {
  const own = projects.slice(0, OWN_LANES).map(({ project }) => project);
  const others = projects.slice(OWN_LANES);
  const label = `${others.length} more`;
  const band =
    others.length === 0 ? [] : sumBy(others, ({ sessions }) => sessions) > CROWDED_LANE ? ['', label, ' '] : [label];
  return {
    rows: [...own.map(projectName), ...band].map((label, at) => ({ label, shaded: Math.min(at, OWN_LANES) % 2 === 0 })),
    depthOf(project, nth) {
      const [top, height] = own.includes(project) ? [own.indexOf(project), 1] : [own.length, band.length];
      return top + MARGIN + (height - 2 * MARGIN) * ((0.5 + nth * GOLDEN_RATIO) % 1);
    },
  };
}
