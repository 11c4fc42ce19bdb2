// The executor alone, on actions that no planner need make. `p` is a profile, `v` the vault and `t` the trash.
import { execFileSync } from 'node:child_process';
import nodeFs, * as fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { execute } from '../../src/executor/executor.js';
import { recover } from '../../src/executor/recovery.js';
import { absentStore } from '../../src/agents/claude/store.js';
import { stampOf } from '../../src/model/files.js';
import { treeAt } from '../../src/system/trees.js';
import { Home } from '../support/home.js';
import { intercepting } from './inject.js';
import { inMemory } from './memory.js';

/** In place of a file's text. */
export const FOLDER = (bench, path) => bench.mkdir(path);
export const FIFO = (bench, path) => execFileSync('mkfifo', [bench.path(path)]);
export const linkTo = (target) => (bench, path) => bench.symlink(target, path);
export const sameAs = (other) => (bench, path) => fs.linkSync(bench.path(other), bench.path(path));
export const GONE = () => undefined;

const PATH_KEYS = ['path', 'from', 'to', 'twin', 'holder', 'of', 'pack', 'describes'];

class Bench extends Home {
  disks = [];
  options = {};

  /** Replaces what is at each path. A file that stays one keeps its inode. */
  put(files, age = 0) {
    for (const [path, content] of Object.entries(files)) {
      if (typeof content === 'string') this.write(path, content, age);
      else {
        if (this.exists(path)) this.remove(path);
        if (content !== GONE) this.mkdir(`${path}/..`);
        content(this, path);
      }
    }
  }

  /** A step's `stamp: true` stands for the stamp that its tree has now, and `needs` are positions in the list. */
  plan(described) {
    const located = (fields) =>
      Object.fromEntries(
        Object.entries(fields).map(([key, value]) => {
          if (key === 'stamp' && value === true) return [key, stampOf(treeAt(this.path(fields.path ?? fields.from)))];
          if (key === 'trees') return [key, value.map(located)];
          const isPath = fields.op === 'period' ? key === 'path' : PATH_KEYS.includes(key);
          return [key, isPath ? this.path(value) : value];
        }),
      );
    const actions = [];
    for (const { steps = [], guards = [], needs = [], vacate, ...rest } of described)
      actions.push({
        type: 'prune',
        rule: null,
        bytes: 0,
        steps: steps.map(located),
        guards: guards.map(located),
        needs: needs.map((at) => actions[at]),
        vacate: vacate?.map((path) => this.path(path)),
        ...rest,
      });
    return actions;
  }

  /** Recovers and then executes, as every command does. `hook` sees each file-system call. */
  run(actions, hook = () => undefined) {
    const markerIn = (root) => ({ path: this.path(root, 'marker'), file: this.exists(`${root}/marker`) });
    const profile = (root, availability, projects = `${root}/projects`) => ({
      agent: 'claude',
      availability,
      store: absentStore(this.path(root), this.path(projects)),
      marker: markerIn(root),
    });
    const inventory = {
      profiles: [profile('p', 'online'), profile('q', 'online', 'shared'), profile('away', 'offline')],
      vault: { online: true, root: this.path('v'), marker: markerIn('v') },
      trash: { root: this.path('t') },
    };
    const places = { stateDir: this.mkdir('state'), cacheDir: this.path('cache') };
    const policy = { hash: null, safety: { trashFor: 1 } };
    return intercepting(hook, this.disks, async () => {
      const { busy, notices } = await recover(places, (run) => run);
      const options = { command: 'test', policy, places, inventory, lock: { confirm() {} }, busy, ...this.options };
      const execution = await execute(actions, options);
      return { ...execution, notices: [...notices, ...execution.notices] };
    });
  }

  /** Runs `work` while every disk says that it has so many bytes free, or fails to say. */
  async withFreeSpace(bytes, work) {
    const real = nodeFs.statfsSync;
    nodeFs.statfsSync = (path) => ({
      ...real(bytes === undefined ? this.path('nowhere') : path),
      bavail: bytes / 512,
      bsize: 512,
    });
    syncBuiltinESMExports();
    try {
      return await work();
    } finally {
      nodeFs.statfsSync = real;
      syncBuiltinESMExports();
    }
  }

  /** Without the home, and without the times and tokens that differ from run to run. */
  shorten = (text) =>
    text
      .replaceAll(`${this.dir}/`, '')
      .replace(/\d{4}-\d\d-\d\dT[\d.]+Z-[0-9a-f]{8}/g, 'run')
      .replace(/(?:sessionctl|(?<=kept))-[0-9a-f]{8}/g, '');

  /** A line for each file and each empty folder in the stores. */
  listing(path = '.') {
    const names = fs.readdirSync(this.path(path)).filter((name) => !/^(?:state|cache|sessions)$/.test(name));
    if (names.length === 0) return path.lastIndexOf('/') > 1 ? [`${path.slice(2)}/`] : [];
    return names.sort().flatMap((name) => {
      const [inner, stats] = [`${path}/${name}`, fs.lstatSync(this.path(path, name))];
      if (stats.isDirectory()) return this.listing(inner);
      const shown = inner.slice(2);
      if (stats.isSymbolicLink()) return `${shown} → ${fs.readlinkSync(this.path(inner))}`;
      if (!stats.isFile() || /^entry\.json$|\.tar\.br$|\.pack\.json$/.test(name)) return shown;
      return `${shown} = ${this.read(inner).trimEnd()}${stats.nlink > 1 ? ' (linked)' : ''}`;
    });
  }
}

export const onBench = (body) =>
  inMemory((dir) => {
    const bench = new Bench(dir);
    for (const store of ['p', 'v', 't']) bench.mkdir(store);
    return body(bench);
  });
