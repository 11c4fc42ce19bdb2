/** What is known about unattended runs. */
export interface Timekeeping {
  /** The last real `apply` that ended, however it was started. */
  lastRun: { time: number; exitCode: number; problem: string | undefined } | undefined;
  /** The first scheduled time after that run, if it has passed. */
  dueSince: number | undefined;
}
