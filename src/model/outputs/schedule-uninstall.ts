import type { SchedulerName } from '../stored/last-run.js';

/** `sessionctl schedule uninstall --json` */
export interface ScheduleUninstallOutput {
  /** Empty when there was no timer. */
  removed: SchedulerName[];
}
