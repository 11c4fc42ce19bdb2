// What systemd, launchd and cron have in common.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, EXIT, UserError } from '../model/errors.js';
import type { TimerFile } from '../model/outputs/schedule-print.js';
import type { Environment, Places } from '../model/places.js';
import type { SchedulerName } from '../model/stored/last-run.js';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../system/durable-files.js';
import type { Job } from './job.js';

const ANSWER_TIME = 60_000;

export interface Host {
  places: Places;
  env: Environment;
  plist: typeof import('plist');
}

/** plist is only an ES module, which the bundled CLI can load by `import()` alone. */
export async function hostOf({ places, env }: Omit<Host, 'plist'>): Promise<Host> {
  return { places, env, plist: await import('plist') };
}

export interface Entry {
  /** The command that it runs. */
  words: string[];
  /** Whether the scheduler has it loaded. */
  active: boolean;
}

export interface Scheduler {
  name: SchedulerName;
  isAvailable(host: Host): boolean;
  render(job: Job, host: Host): TimerFile[];
  /** Replaces an earlier entry. */
  install(job: Job, host: Host): void;
  find(host: Host): Entry | undefined;
  uninstall(host: Host): void;
}

export interface Answer {
  ok: boolean;
  isMissing: boolean;
  stdout: Buffer;
  /** Why it failed. */
  complaint: string;
}

type Command = readonly [string, ...string[]];

export function ask([program, ...args]: Command, { env }: Host, input?: Buffer): Answer {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    env: { ...env, LC_ALL: 'C' },
    input,
    timeout: ANSWER_TIME,
  });
  const isMissing = errorCode(error) === 'ENOENT';
  const cause = isMissing
    ? `there is no ${program} on the PATH`
    : (error?.message ?? (stderr.toString().trim() || `exit code ${String(status)}`));
  return { ok: status === 0, isMissing, stdout, complaint: `"${[program, ...args].join(' ')}" failed: ${cause}` };
}

export function demand(command: Command, host: Host, input?: Buffer): void {
  const { ok, complaint } = ask(command, host, input);
  if (!ok) throw new UserError(complaint, EXIT.failed);
}

export function writeTimerFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  writeFileSync(path, text, { mode: PRIVATE_FILE });
}
