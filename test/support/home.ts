// A temporary home, and the built CLI run in it with a cleared environment.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withDir } from 'tmp-promise';
import * as assert from 'uvu/assert';
import { stringify } from 'yaml';
import { Ledger } from './ledger.js';
import { DAY, exchanges, folderOf, jsonl, uuidOf } from './transcripts.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/sessionctl.js');
const SHIFT_CLOCK = join(ROOT, 'test/support/shift-clock.js');

export const POLICY = '.config/sessionctl/policies.yaml';
export const VAULT = '.local/share/sessionctl/vault';
export const TRASH = '.local/share/sessionctl/trash';
/** Pins, holds, relinks and the like. */
export const RECORDS = '.local/share/sessionctl/records';
export const STATE = '.local/state/sessionctl';

/** A search index, the vault's token, and a profile's list of archived sessions. None is logged. */
export const DERIVED = /^\.index$|^\.sessionctl\.(?:writer|archive)-[0-9a-f]+\.json$/;

export const rootOf = (profile) => (profile === 'default' ? '.claude' : `.claude-profiles/${profile}`);

/** Wraps a test so that it gets a fresh home: `test('…', inHome((home) => { … }))`. */
export const inHome = (body) => () =>
  withDir(({ path }) => Promise.resolve(body(new Home(fs.realpathSync(path)))), { unsafeCleanup: true });

export class Home {
  now = Date.now();
  ledger = new Ledger();
  #sessions = 0;

  constructor(dir) {
    this.dir = dir;
    fs.mkdirSync(`${dir}/tmp`, { recursive: true });
    this.env = {
      HOME: dir,
      TMPDIR: `${dir}/tmp`,
      CLAUDE_CODE_TMPDIR: `${dir}/tmp`,
      PATH: process.env.PATH,
      TZ: 'UTC',
      SESSIONCTL_SYSTEM_ROOT: join(dir, 'system'),
    };
  }

  /** Every method takes paths from the home, or absolute ones. */
  path = (...parts) => resolve(this.dir, ...parts);
  exists = (path) => fs.lstatSync(this.path(path), { throwIfNoEntry: false }) !== undefined;
  read = (path) => fs.readFileSync(this.path(path), 'utf8');
  remove = (path) => fs.rmSync(this.path(path), { recursive: true });

  mkdir(path) {
    fs.mkdirSync(this.path(path), { recursive: true, mode: 0o700 });
    return this.path(path);
  }

  /** `age` is that of its mtime, in days. */
  write(path, content, age = 0) {
    this.mkdir(dirname(this.path(path)));
    fs.writeFileSync(this.path(path), content, { mode: 0o600 });
    return this.age(path, age);
  }

  /** Writes a file that the oracle is to take for the client's. To it, any other file in a profile is a person's. */
  writeAsClient(path, content, role, id, age = 0) {
    this.ledger.enter(content, role, id);
    return this.write(path, content, age);
  }

  age(path, days) {
    const seconds = (this.now - days * DAY) / 1000;
    fs.utimesSync(this.path(path), seconds, seconds);
    return this.path(path);
  }

  symlink(target, path) {
    this.mkdir(dirname(this.path(path)));
    fs.symlinkSync(this.path(target), this.path(path));
  }

  /** Takes YAML text, a list of rules, or a whole policy. */
  policy(policy) {
    return this.write(
      POLICY,
      typeof policy === 'string' ? policy : stringify(Array.isArray(policy) ? { rules: policy } : policy),
    );
  }

  /**
   * Writes a session whose last message is `age` days old, and makes its project's folder unless `orphan`.
   * `files` are contents by path from the profile's root, where `ID` is the id and `SIDE` the side folder.
   */
  session({
    id = uuidOf(this.#sessions++),
    profile = 'default',
    project = 'code/app',
    age = 2,
    mtime = age,
    turns = 1,
    ...options
  } = {}) {
    const {
      prompts = Array.from({ length: turns }, (_, at) => `prompt ${at + 1}`),
      name,
      orphan,
      files = {},
      records = [],
      ...rest
    } = options;
    const { cwd = this.path(project), root = rootOf(profile), entrypoint, branch } = rest;
    if (!('cwd' in rest)) this.mkdir(orphan ? join(dirname(project), 'another-project') : project);
    const context = { id, cwd: cwd ?? undefined, time: this.now - age * DAY, entrypoint, branch };
    const side = this.path(root, 'projects', folderOf(cwd ?? 'unknown'), id);
    const title = name === undefined ? [] : [{ type: 'custom-title', customTitle: name, sessionId: id }];
    const text = jsonl([...exchanges(prompts, context), ...records, ...title]);
    const path = this.writeAsClient(`${side}.jsonl`, text, 'transcript', id, mtime);
    for (const [file, content] of Object.entries(files))
      this.writeAsClient(
        resolve(
          this.path(root),
          file.replace(/SIDE|ID/, (word) => (word === 'ID' ? id : side)),
        ),
        content,
        'side file',
        id,
        mtime,
      );
    return { id, path, side, cwd, context, in: (other) => this.path(rootOf(other), relative(this.path(root), path)) };
  }

  /** Adds a turn to a transcript, as a resume `age` days ago would have. */
  resume({ path, context }, prompt, age = 1) {
    const text = jsonl(exchanges([prompt], { ...context, time: this.now - age * DAY }));
    // Where the transcript is gone, this is the start of a stub.
    this.ledger.enter(text, 'transcript', context.id);
    fs.appendFileSync(path, text);
    this.age(path, age);
  }

  /** Registers a session as open in this very process. */
  open({ id }, pid = process.pid) {
    return this.write(`.claude/sessions/${pid}.json`, JSON.stringify({ pid, sessionId: id }));
  }

  /** `args` is a list, or words with spaces between. `days` moves the CLI's clock. */
  run(args, { env, cwd = this.dir, days, input, node = [] } = {}) {
    const clock = days === undefined ? [] : ['--import', SHIFT_CLOCK];
    const { status, stdout, stderr, error } = spawnSync(process.execPath, [...node, ...clock, CLI, ...wordsOf(args)], {
      cwd: this.path(cwd),
      env: { ...this.env, ...(days !== undefined && { SHIFT_CLOCK_MS: String(days * DAY) }), ...env },
      input,
      encoding: 'utf8',
      timeout: 120_000,
      maxBuffer: 1 << 28,
    });
    if (error) throw error;
    return { code: status, stdout, stderr, output: stdout + stderr };
  }

  /** Runs it, and checks the exit code. */
  exits(code, args, options) {
    const result = this.run(args, options);
    assert.is(
      result.code,
      code,
      `sessionctl ${wordsOf(args).join(' ')} exited ${result.code}, not ${code}:\n${result.output}`,
    );
    return result;
  }

  ok = (args, options) => this.exits(0, args, options).stdout;
  json = (args, { code = 0, ...options } = {}) =>
    JSON.parse(this.exits(code, [...wordsOf(args), '--json'], options).stdout);

  log(args = []) {
    const lines = this.ok(['log', '--json', ...wordsOf(args)]).split('\n');
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /** The dry run's verdict for each session, in their order. */
  verdicts(sessions, options) {
    const decided = this.json('apply --dry-run', options).sessions;
    return sessions.map(({ id }) => decided.find((it) => it.id === id)?.verdict);
  }

  /** The content of every file, and the target of every link, by path. What each run derives counts only if it is named. */
  snapshot(...folders) {
    return this.snapshotOf(folders, (name) => !DERIVED.test(name));
  }

  snapshotOf(folders, isWanted) {
    const found = {};
    const visit = (path) => {
      const stats = fs.lstatSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory())
        for (const name of fs.readdirSync(path).filter(isWanted).sort()) visit(join(path, name));
      else if (stats?.isSymbolicLink()) found[relative(this.dir, path)] = `-> ${fs.readlinkSync(path)}`;
      else if (stats?.isFile()) found[relative(this.dir, path)] = fs.readFileSync(path, 'latin1');
    };
    for (const folder of folders.length > 0 ? folders : ['.claude', '.claude-profiles']) visit(this.path(folder));
    return found;
  }
}

const wordsOf = (args) => (typeof args === 'string' ? args.split(' ') : args);
