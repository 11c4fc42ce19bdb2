import type { OverLimit } from '../plan.js';
import type { SchedulerName } from '../stored/last-run.js';
import type { SchedulePrintOutput } from './schedule-print.js';
import type { Timetable } from './schedule-status.js';

/** `sessionctl schedule install --json` */
export interface ScheduleInstallOutput extends SchedulePrintOutput {
  /** Other schedulers that the timer was taken out of. */
  removed: SchedulerName[];
  policy: string;
  /** How often the timer asks whether a run is due. */
  tickMinutes: number;
  apply: Timetable | null;
  report: Timetable | null;
  /** The safety limits that the first run would stop at. */
  overLimit: OverLimit[];
  warnings: string[];
}
