/** How a run ended. The problem holds no conversation text. */
export interface RunEnd {
  exitCode: number;
  problem?: string;
}

/** The last real `apply` that ended, however it was started. */
export interface LastRun extends RunEnd {
  time: number;
  /** Whether a timer or the daemon started it. */
  unattended: boolean;
  /** What the schedule counts from: the end of the last run that took on the whole policy, and that no signal stopped. */
  attemptedAt: number | null;
  /** The offline folders that copies are waiting for. */
  waitingFor: string[];
  /** How a command starts so that it uses the policy of that run. */
  program?: string;
}

/** The last try at something that a scheduled run does besides `apply`. */
export interface Chore {
  time: number;
  /** The hash of the policy at that time, if it could be read. */
  policy: string | null;
  problem?: string;
  program?: string;
}

/** A failure of an unattended run that no later success has cleared. */
export interface Failure {
  time: number;
  what: 'run' | 'policy' | 'report';
  problem: string;
  program?: string;
}

/** What is known about unattended runs. */
export interface Timekeeping {
  lastRun: LastRun | undefined;
  /** The first scheduled time after that run, if it has passed. */
  dueSince: number | undefined;
}

export type SchedulerName = 'systemd' | 'launchd' | 'cron';
