import type { SchedulerName } from '../timekeeping.js';

/** `sessionctl schedule uninstall --json` */
export interface ScheduleUninstallOutput {
  /** Empty when there was no timer. */
  removed: SchedulerName[];
}
