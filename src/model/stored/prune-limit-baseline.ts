import type { Session } from '../session.js';

/** What the last complete run of a policy left in place. The default prune limit counts only what is new to it. */
export interface Baseline {
  /** When that run scanned. */
  time: number;
  /** Session ids, by profile. */
  kept: ReadonlyMap<string, ReadonlySet<string>>;
  /** Not stored. A session may now fit a rule only because it is misread, so the baseline proves nothing. */
  isLayoutInDoubt?: boolean;
}

/** Whether that run kept the session, or work on it came later. */
export function isExpected({ id, profile, lastActive }: Session, baseline: Baseline | undefined): boolean {
  return baseline !== undefined && (lastActive > baseline.time || baseline.kept.get(profile)?.has(id) === true);
}
