import type { FileInfo } from '../../model/files.js';
import type { Step } from '../../model/step.js';
import { DAY, WEEK } from '../../model/units.js';

/** Whether a cleanup of that period would delete one of the files within a week. */
export function expiresSoon(files: readonly FileInfo[], cleanupDays: number | undefined, now: number): boolean {
  return cleanupDays !== undefined && files.some((file) => file.mtimeMs + cleanupDays * DAY < now + WEEK);
}

export function touchSteps(paths: Iterable<string>): Step[] {
  return [...new Set(paths)].map((path) => ({ op: 'touch', path }));
}
