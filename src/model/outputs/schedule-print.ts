import type { SchedulerName } from '../stored/last-run.js';

export interface TimerFile {
  /** Null for a line of the crontab. */
  path: string | null;
  text: string;
}

/** `sessionctl schedule print --json` */
export interface SchedulePrintOutput {
  scheduler: SchedulerName;
  files: TimerFile[];
}
