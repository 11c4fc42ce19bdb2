// What a timer of the system runs. It gets no shell profile, so everything is spelled out.
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt, UserError } from '../model/errors.js';
import type { Environment, Places } from '../model/places.js';
import { findProgram } from '../system/programs.js';

export const TICK_MINUTES = 5;

export interface Job {
  node: string;
  program: string;
  policy: string;
  env: Record<string, string>;
}

export type JobPaths = Omit<Job, 'env'>;

/** If one of these variables is unset, it is passed on as empty, or the scheduler's own value would send the timer to another store. */
const LOCATING = [
  'CLAUDE_CONFIG_DIR',
  'CLAUDE_PROFILE_HOME',
  'XDG_CONFIG_HOME',
  'XDG_DATA_HOME',
  'XDG_STATE_HOME',
  'XDG_CACHE_HOME',
];
/** The zone of a schedule that names none, the desktop's notifications, and managed settings. */
const WHEN_SET = ['TZ', 'XDG_RUNTIME_DIR', 'SESSIONCTL_SYSTEM_ROOT'];
const SYSTEM_FOLDERS = ['/usr/bin', '/bin', '/usr/sbin', '/sbin'];
/** Homebrew removes the folder that node really is in at every upgrade, and keeps these links. */
const STABLE_NODES = ['/opt/homebrew/bin/node', '/usr/local/bin/node', '/home/linuxbrew/.linuxbrew/bin/node'];

/** `needed` are programs that a run may start. A timer's own PATH has only the system's folders. */
export function jobFor(
  paths: JobPaths,
  { home, variables }: Places,
  env: Environment,
  needed: readonly string[] = [],
): Job {
  const folders = needed.flatMap((name) => findProgram(name, env.PATH) ?? []).map((path) => dirname(path));
  const names = [...LOCATING, ...[...WHEN_SET, ...Object.keys(variables)].filter((name) => env[name])];
  const job: Job = {
    ...paths,
    node: STABLE_NODES.find((link) => attempt(() => realpathSync(link)) === paths.node) ?? paths.node,
    env: {
      HOME: home,
      ...Object.fromEntries(names.map((name) => [name, env[name] ?? ''])),
      ...(folders.length > 0 && { PATH: [...folders, ...SYSTEM_FOLDERS].join(':') }),
    },
  };
  const unfit = [...commandOf(job), ...Object.values(job.env)].find((text) => /\p{Cc}/u.test(text));
  if (unfit !== undefined)
    throw new UserError(`a timer cannot hold ${JSON.stringify(unfit)}, which has a control character`);
  return job;
}

export function commandOf({ node, program, policy }: JobPaths): string[] {
  return [node, program, '--policy', policy, 'apply', '--if-due'];
}

/** Undefined for a command that was edited beyond recognition. */
export function pathsIn(words: readonly string[]): JobPaths | undefined {
  const at = words.indexOf('--policy');
  const [node, program, , policy] = at < 2 ? [] : words.slice(at - 2);
  return node === undefined || program === undefined || policy === undefined ? undefined : { node, program, policy };
}
