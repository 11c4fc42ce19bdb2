// Random histories of a Codex home, with the engine in this process, and the promises checked after every command.
import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { carryOut } from '../../src/engine/changing/change.js';
import { apply } from '../../src/engine/commands/apply.js';
import { proposeClear } from '../../src/engine/commands/clear.js';
import { handoff } from '../../src/engine/commands/handoff.js';
import { restore } from '../../src/engine/commands/restore.js';
import { proposeEmptyTrash } from '../../src/engine/commands/trash.js';
import { undo } from '../../src/engine/commands/undo.js';
import { resolvePlaces } from '../../src/engine/places.js';
import { Refusal, UserError } from '../../src/model/errors.js';
import { parsePolicy } from '../../src/policy/load.js';
import { assertInvariant, observe } from '../executor/oracle.js';
import { CODEX, openThread, stamped, thread, turn, zstd } from '../support/codex.js';
import { DAY, uuidOf } from '../support/transcripts.js';

const SPARE = '.codex-spare';
const oneOf = fc.constantFrom;
const [pick, age] = [fc.nat(11), oneOf(2, 20, 40, 40, 100, 100)];
const event = (kind, details = {}) => fc.record({ kind: fc.constant(kind), ...details });

const RULES = [
  { name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } },
  { name: 'shelve', action: 'archive', match: { olderThan: '10d', turns: { min: 2 } } },
  { name: 'old', action: 'prune', match: { olderThan: '90d', archived: true } },
  { name: 'saved', action: 'prune', match: { olderThan: '15d', backedUpIn: 'spare' } },
  { name: 'copy', action: 'handoff', to: 'spare', mode: 'copy', match: { newerThan: '50d' } },
  { name: 'newest', action: 'retain', last: 1, per: 'project' },
];
const write = event('write', { age, from: oneOf(undefined, 'base', 'base', 'parent', 'revertOf'), pick });
const editPolicy = event('editPolicy', {
  rules: fc.subarray(RULES, { minLength: 2 }),
  listsCodex: oneOf(true, true, true, true, false),
});

const anyEvent = fc.oneof(
  { weight: 6, arbitrary: event('apply') },
  { weight: 4, arbitrary: event('wait', { days: oneOf(1, 15, 40, 100) }) },
  { weight: 3, arbitrary: write },
  { weight: 3, arbitrary: event('restore', { pick }) },
  { weight: 2, arbitrary: event('resume', { pick }) },
  { weight: 2, arbitrary: event('clear', { pick, permanent: fc.boolean() }) },
  { weight: 2, arbitrary: event('compress', { pick }) },
  { weight: 2, arbitrary: event('shelve', { pick }) },
  editPolicy,
  event('handOff', { pick, mode: oneOf('copy', 'move') }),
  event('open', { pick }),
  event('undo'),
  event('emptyTrash'),
);

export const codexHistory = fc
  .tuple(
    fc.array(write, { minLength: 3, maxLength: 5 }),
    editPolicy,
    fc.array(anyEvent, { maxLength: 16, size: 'max' }),
  )
  .map(([writes, policy, later]) => [
    ...writes,
    policy,
    { kind: 'apply' },
    ...later,
    { kind: 'wait', days: 15 },
    { kind: 'apply' },
  ]);

export class CodexStory {
  /** Each file that Codex wrote, at the path that its database has. */
  #rollouts = [];
  #open = [];
  /** An undo puts back what was there, so it can return a fork without its base. */
  #mayLackBases = false;

  constructor(home, temp, tally) {
    Object.assign(this, {
      home,
      tally,
      places: resolvePlaces({ TMPDIR: temp }, { home: home.dir, host: 'here', os: 'linux' }),
    });
    home.mkdir(SPARE);
    this.editPolicy({ rules: [], listsCodex: true });
  }

  async go(happening) {
    this.home.now += 60_000;
    await this[happening.kind](happening);
  }

  wait({ days }) {
    this.home.now += days * DAY;
  }

  editPolicy({ rules, listsCodex }) {
    const agents = [listsCodex ? 'codex' : 'claude'];
    const profiles = { spare: { path: `~/${SPARE}`, agent: 'codex' } };
    const policy = JSON.stringify({ agents, profiles, builtinCleanup: 'leave', safety: { maxPrune: '100%' }, rules });
    this.context = { places: this.places, policy: parsePolicy(policy, 'policies.yaml', this.places) };
  }

  write({ age, from, pick }) {
    const other = from && this.#pickPresent(pick);
    const rollout = uuidOf(`rollout ${this.#rollouts.length}`);
    const made = thread(this.home, { age, rollout, prompts: [rollout], ...(other && { [from]: other }) });
    const base = from === 'parent' ? undefined : other;
    this.#enter(made.path);
    this.#rollouts.push({ ...made, base, owner: (from !== 'base' && other?.owner) || made.id });
  }

  resume({ pick }) {
    const it = this.#pickPresent(pick);
    if (!it) return;
    it.text = this.#textAt(it.path) + stamped(turn(`later ${this.home.now}`, it), this.home.now);
    this.#put(it, it.path.replace(/\.zst$/, ''), 0);
  }

  compress({ pick }) {
    const it = this.#pickPresent(pick);
    if (it && !it.path.endsWith('.zst')) this.#put(it, `${it.path}.zst`);
  }

  /** `codex archive` */
  shelve({ pick }) {
    const it = this.#pickPresent(pick);
    if (it) this.#put(it, this.home.path(CODEX, 'archived_sessions', basename(it.path)));
  }

  open({ pick }) {
    const it = this.#pickPresent(pick);
    if (it && openThread(this.home, it)) this.#open.push(it);
  }

  async apply() {
    const before = this.home.snapshot(CODEX, SPARE);
    const applying = () => this.#run(() => apply(this.context, { dryRun: false }), Refusal);
    const first = await applying();
    assert.equal(
      first.execution.results.flatMap(({ outcome, detail }) => (outcome === 'done' ? [] : detail)),
      [],
    );
    assert.equal(
      (await applying()).work.actions.map(({ type, reason }) => `${type}: ${reason}`),
      [],
      'a second apply has work',
    );
    if (!this.context.policy.agents.includes('codex')) assert.equal(this.home.snapshot(CODEX, SPARE), before);
  }

  async restore({ pick }) {
    await this.#run(() => restore(this.context, { names: [this.#pickId(pick)] }), UserError);
  }

  async clear({ pick, permanent }) {
    const id = this.#pickId(pick);
    const options = { path: this.home.dir, session: [id], permanent };
    const ids = this.#rollouts.flatMap((it) => (it.owner === id || it.id === id ? it.id : []));
    const isDoomed = (path) => permanent && ids.some((each) => path.includes(each));
    await this.#run(async () => carryOut(this.context, await proposeClear(this.context, options)), UserError, isDoomed);
  }

  async handOff({ pick, mode }) {
    const options = {
      target: 'spare',
      source: 'codex',
      session: this.#pickId(pick),
      dir: this.home.dir,
      mode,
      memory: 'leave',
    };
    await this.#run(() => handoff(this.context, options), UserError);
  }

  async undo() {
    this.#mayLackBases = true;
    await this.#run(() => undo(this.context), UserError);
  }

  async emptyTrash() {
    const emptying = async () => carryOut(this.context, await proposeEmptyTrash(this.context));
    await this.#run(emptying, Refusal, (path) => path.includes('/trash/'));
  }

  async #run(operation, refusal, permanent = () => false) {
    const before = observe(this.home);
    const changed = await operation().catch((error) => {
      if (!(error instanceof refusal || error instanceof Refusal)) throw error;
    });
    for (const { action, outcome, detail } of changed?.execution.results ?? []) {
      assert.ok(outcome === 'done' || outcome === 'skipped', `${action.type} ${outcome}: ${detail}`);
      if (outcome === 'done') this.tally[action.type] = (this.tally[action.type] ?? 0) + 1;
    }
    const after = observe(this.home);
    assertInvariant(before, after, { now: this.home.now, permanent });
    this.#assertCodexCanGoOn(before, after);
    return changed;
  }

  #assertCodexCanGoOn(before, { files, trash }) {
    const pathsOf = ({ text }, picture = files) => {
      const header = text.slice(0, text.indexOf('\n'));
      return [...picture].flatMap(([path, held]) => (held.includes(header) ? path : []));
    };
    const inProfile = (it, root) => pathsOf(it).filter((path) => path.startsWith(`${this.home.path(root)}/`));
    for (const it of this.#open)
      assert.ok(files.has(it.path) || !before.files.has(it.path), `an open thread was taken: ${it.path}`);
    for (const it of this.#rollouts) {
      for (const root of [CODEX, SPARE]) {
        const [path, ...others] = inProfile(it, root);
        if (path === undefined) continue;
        assert.equal(others, [], 'a profile has two forms of one file');
        assert.is(fs.statSync(path).nlink, 1, `a hard link: ${path}`);
        if (it.base && !this.#mayLackBases)
          assert.ok(inProfile(it.base, root).length > 0, `a fork lacks its base: ${path}`);
      }
      // Only a copy from the backup can be at a place that Codex has since given up.
      const [path = it.path] = inProfile(it, CODEX);
      if (!this.tally.handoff && !this.#mayLackBases) assert.is(path, it.path, 'a file is not where Codex left it');
      const isKept = pathsOf(it).some((each) => !each.startsWith(trash));
      if (it.base && isKept && pathsOf(it.base, before.files).length > 0)
        assert.ok(pathsOf(it.base).length > 0, `the base of ${it.path} is gone for good`);
    }
  }

  #textAt(path) {
    const stored = fs.readFileSync(path);
    // The frames of `zstd` have one block here, stored as it is.
    return (path.endsWith('.zst') ? stored.subarray(9) : stored).toString();
  }

  #put(it, path, age = (this.home.now - fs.statSync(it.path).mtimeMs) / DAY) {
    const text = age === 0 ? it.text : this.#textAt(it.path);
    fs.rmSync(it.path);
    this.home.mkdir(dirname(path));
    it.path = this.home.write(path, path.endsWith('.zst') ? zstd(text) : text, age);
    this.#enter(it.path);
  }

  #enter(path) {
    this.home.ledger.enter(fs.readFileSync(path), 'transcript');
  }

  #pickPresent(at) {
    const present = this.#rollouts.filter(
      ({ path, base }) => fs.existsSync(path) && (!base || fs.existsSync(base.path)),
    );
    return present[at % present.length];
  }

  #pickId(at) {
    return this.#rollouts[at % this.#rollouts.length].owner;
  }
}
