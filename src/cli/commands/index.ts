import type { Command } from 'commander';
import type { Cli } from '../cli.js';

export interface CommandFile {
  define: (command: Command, cli: Cli) => void;
  /** Without the leading `sessionctl`. */
  examples: readonly string[];
}

interface Entry {
  summary: string;
  load: () => Promise<CommandFile>;
}

const entry = (summary: string, load: Entry['load']): Entry => ({ summary, load });

/** By what people come to do, in the order of `--help`. */
export const JOBS: Record<string, Record<string, Entry>> = {
  Start: {
    demo: entry('try everything on a throw-away home', () => import('./demo.js')),
    init: entry('write a first policy', () => import('./init.js')),
  },
  'Keep everything small': {
    apply: entry('carry out the policy, or preview it', () => import('./apply.js')),
    schedule: entry('run the policy on a timer of the system', () => import('./schedule.js')),
    daemon: entry('run the policy on its schedule, in the foreground', () => import('./daemon.js')),
    report: entry('show where the space goes, and what the policy will do to it', () => import('./report.js')),
    'usage-dirs': entry('print the folders in which ccusage sees every session', () => import('./usage-dirs.js')),
  },
  'Find and resume': {
    find: entry('find a conversation from a few words', () => import('./find.js')),
    sessions: entry('list and search sessions', () => import('./sessions.js')),
    show: entry('print a conversation', () => import('./show.js')),
    resume: entry('find a session anywhere, and start the client on it', () => import('./resume.js')),
    pin: entry('retain one session, whatever the rules say', () => import('./pin.js')),
    unpin: entry('end a pin', () => import('./unpin.js')),
  },
  Move: {
    handoff: entry('move or copy a session to another profile', () => import('./handoff.js')),
    relink: entry("reattach a moved project's sessions to its new folder", () => import('./relink.js')),
    import: entry('add the sessions of another machine, a backup or a bundle', () => import('./import.js')),
    bundle: entry('write sessions into one file, for import', () => import('./bundle.js')),
  },
  Remove: {
    clear: entry('remove one session, or pick among those of a project', () => import('./clear.js')),
    prune: entry('remove old or orphaned sessions, or leftover files', () => import('./prune.js')),
    trash: entry('list or empty the trash', () => import('./trash.js')),
  },
  'Bring back': {
    restore: entry('bring sessions back from the archive or the trash', () => import('./restore.js')),
    undo: entry('take back a run', () => import('./undo.js')),
    log: entry('show what earlier runs did', () => import('./log.js')),
  },
  Check: {
    doctor: entry('check the store, the settings and the policy', () => import('./doctor.js')),
    explain: entry('show why a session stays or goes, and when that changes', () => import('./explain.js')),
    validate: entry('check the policy for errors', () => import('./validate.js')),
    test: entry("run the policy's own tests", () => import('./test.js')),
  },
  Other: {
    completion: entry('print a shell completion script', () => import('./completion.js')),
  },
};
