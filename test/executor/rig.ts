// A small home that can be put back as it was, and the product run on it inside this process.
import * as fs from 'node:fs';
import { hostname } from 'node:os';
import { Cli } from '../../src/cli/cli.js';
import { createProgram } from '../../src/cli/program.js';
import { change } from '../../src/engine/changing/change.js';
import { endOf } from '../../src/engine/changing/run-end.js';
import { apply, policyAt, resolvePlaces } from '../../src/index.js';
import { Home, STATE } from '../support/home.js';
import { intercepting } from './inject.js';
import { inMemory } from './memory.js';
import { observe } from './oracle.js';

const HISTORY_LOCK = '.claude/history.jsonl.lock';

export class Rig extends Home {
  /** Folders that behave as file systems of their own. */
  disks = [];
  /** Where the oracle finds stores that are not in their usual places. */
  layout = {};
  #policy;

  observe = () => observe(this, this.layout);

  policy(policy) {
    this.#policy = undefined;
    return super.policy(policy);
  }

  context() {
    const places = resolvePlaces(this.env, { home: this.dir, host: hostname(), os: 'linux' });
    return { places, policy: (this.#policy ??= policyAt(undefined, places)) };
  }

  /** Runs a command line, with `hook` before each of its file-system calls. An error counts as its exit code. */
  async call(line, hook = () => undefined, extra = {}) {
    const context = { ...this.context(), ...extra };
    const work = line === 'apply' ? applying(context) : await commanding(line.split(' '), this.env, context);
    try {
      return await intercepting(hook, this.disks, work);
    } catch (error) {
      if (error.exitCode === undefined && error.code === undefined && error.constructor !== Error) throw error;
      return { code: error.exitCode ?? 1, output: error.message };
    }
  }

  async must(line) {
    const result = await this.call(line);
    if (result.code !== 0) throw new Error(`${line} exited ${result.code}:\n${result.output}`);
    return result;
  }

  /** What any command does before its own work. Returns what it has to say. */
  async recover(hook = () => undefined) {
    // A killed run leaves the client's lock, and the next would wait for it to go stale.
    if (this.exists(HISTORY_LOCK)) this.age(HISTORY_LOCK, 1);
    const context = this.context();
    const { execution } = await intercepting(hook, this.disks, () =>
      change(context, { command: 'nothing', dryRun: false }, () => ({ actions: [], notices: [] })),
    );
    return execution.notices.map(({ message }) => message).join('\n');
  }

  /** The records of the whole audit log. */
  records() {
    const lines = Object.values(this.snapshot(`${STATE}/audit`)).flatMap((text) => text.split('\n'));
    return lines.flatMap((line) => {
      try {
        return JSON.parse(line);
      } catch {
        return [];
      }
    });
  }

  /** Returns a function that puts the home back as it is now, with its mtimes and hard links. */
  checkpoint() {
    const entries = fs.readdirSync(this.dir, { recursive: true }).flatMap((name) => {
      const path = this.path(name);
      const stats = fs.lstatSync(path);
      const content = stats.isFile() ? fs.readFileSync(path) : stats.isSymbolicLink() && fs.readlinkSync(path);
      return name.startsWith('.cache') ? [] : { path, stats, content };
    });
    return () => {
      for (const name of fs.readdirSync(this.dir)) this.remove(name);
      const inodes = new Map();
      for (const { path, stats, content } of entries) {
        if (stats.isDirectory()) fs.mkdirSync(path, stats.mode);
        else if (stats.isSymbolicLink()) fs.symlinkSync(content, path);
        else if (inodes.has(stats.ino)) fs.linkSync(inodes.get(stats.ino), path);
        else if (path.endsWith('/reserve')) fs.truncateSync(this.write(path, ''), stats.size);
        else fs.writeFileSync(path, content, { mode: stats.mode });
        inodes.set(stats.ino, path);
      }
      for (const { path, stats } of entries) fs.lutimesSync(path, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    };
  }
}

const applying = (context) => async () => {
  const changed = await apply(context, { dryRun: false });
  const { results, notices } = changed.execution;
  const lines = [
    ...results.map(({ action, outcome, detail = '' }) => `${action.type} ${outcome} ${detail}`.trim()),
    ...[...changed.work.notices, ...notices].map(({ message }) => message),
  ];
  return { code: endOf(changed).exitCode, output: lines.join('\n'), changed };
};

async function commanding(args, env, context) {
  const streams = [process.stdout, process.stderr];
  const cli = new Cli(env);
  for (const stream of streams) stream.off('error', stream.listeners('error').at(-1));
  const lines = [];
  const collect = (more) => lines.push(...more);
  Object.assign(cli.terminal, {
    print: collect,
    warn: collect,
    printJson: (value) => collect([JSON.stringify(value)]),
  });
  Object.assign(cli, { context: () => context, stoppable: () => context });
  const program = await createProgram(cli, args[0]);
  return async () => {
    await program.parseAsync(args, { from: 'user' });
    return { code: cli.exitCode, output: lines.join('\n') };
  };
}

export const onRig = (body) => inMemory((dir) => body(new Rig(dir)));
