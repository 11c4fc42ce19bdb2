import type { Command } from 'commander';
import type { Cli } from '../cli.js';

export interface CommandFile {
  define: (command: Command, cli: Cli) => void;
  /** Without the leading `sessionctl`. */
  examples: readonly string[];
}

const entry = (summary: string, load: () => Promise<CommandFile>): { summary: string; load: typeof load } => ({
  summary,
  load,
});

/** In the order of `--help`. */
export const COMMANDS = {
  init: entry('write a first policy', () => import('./init.js')),
  demo: entry('try everything on a throw-away home', () => import('./demo.js')),
  validate: entry('check the policy for errors', () => import('./validate.js')),

  test: entry("run the policy's own tests", () => import('./test.js')),
  apply: entry('carry out the policy, or preview it', () => import('./apply.js')),

  explain: entry('show why a session has its verdict, and when that changes', () => import('./explain.js')),

  find: entry('find a conversation from a few words', () => import('./find.js')),
  sessions: entry('list and search sessions', () => import('./sessions.js')),
  show: entry('print a conversation', () => import('./show.js')),
  resume: entry('find a session anywhere, and start the client on it', () => import('./resume.js')),
  pin: entry('keep one session, whatever the rules say', () => import('./pin.js')),
  unpin: entry('end a pin', () => import('./unpin.js')),
  handoff: entry('move or copy a session to another profile', () => import('./handoff.js')),
  clear: entry('remove one session, or pick among those of a project', () => import('./clear.js')),
  prune: entry('remove old or orphaned sessions, or traces', () => import('./prune.js')),
  restore: entry('bring sessions back from the trash or the vault', () => import('./restore.js')),
  relink: entry("reattach a moved project's sessions to its new folder", () => import('./relink.js')),

  doctor: entry('check the store, the settings and the policy', () => import('./doctor.js')),
  log: entry('show what earlier runs did', () => import('./log.js')),
  undo: entry('take back a run', () => import('./undo.js')),
  trash: entry('list or empty the trash', () => import('./trash.js')),

  report: entry('show where the space goes, and what the policy will do to it', () => import('./report.js')),
  'usage-dirs': entry('print the folders in which ccusage sees every session', () => import('./usage-dirs.js')),
  schedule: entry('run the policy on a timer of the system', () => import('./schedule.js')),
  daemon: entry('run the policy on its schedule, in the foreground', () => import('./daemon.js')),
  completion: entry('print a shell completion script', () => import('./completion.js')),
};
