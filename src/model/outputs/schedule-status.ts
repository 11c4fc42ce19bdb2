import type { SchedulerName } from '../stored/last-run.js';

export interface Timetable {
  cron: string;
  /** Null for the machine's own. */
  timezone: string | null;
  /** Whether the next tick will do it. */
  due: boolean;
  next: string[];
}

/** `sessionctl schedule status --json` */
export interface ScheduleStatusOutput {
  timer: { scheduler: SchedulerName; active: boolean; node: string | null; program: string | null } | null;
  policy: string | null;
  apply: Timetable | null;
  /** The regular doctor report. */
  report: Timetable | null;
  /** Offline folders whose return makes a run due. */
  waitingFor: string[];
  lastRun: { time: string; exitCode: number; problem: string | null; unattended: boolean } | null;
  runLog: string;
  /** What keeps runs from starting. */
  problems: string[];
  /** Permissions that the timer needs, and that cannot be checked. */
  notes: string[];
  /** False when there is a problem, or an unattended run has failed. */
  healthy: boolean;
}
