// Plays one history on a real home, with the engine in this process, and checks the promises after every event.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { apply } from '../../src/engine/apply.js';
import { change } from '../../src/engine/change.js';
import { undoWork } from '../../src/engine/history.js';
import { restoreWork } from '../../src/engine/restore.js';
import { Refusal } from '../../src/model/errors.js';
import { resolvePlaces } from '../../src/model/places.js';
import { NO_POLICY } from '../../src/model/policy.js';
import { parsePolicy } from '../../src/policy/load.js';
import { PolicyError } from '../../src/policy/problems.js';
import { planHandoff } from '../../src/rules/manual/handoff.js';
import { assertInvariant, observe } from '../safety/oracle.js';
import { Home, rootOf, TRASH } from '../support/home.js';
import { DAY } from '../support/transcripts.js';
import { Client } from './client.js';
import { history } from './events.js';

/** The executor syncs every write, which costs nothing in memory. */
const SCRATCH = fs.existsSync('/dev/shm') ? '/dev/shm' : tmpdir();
const MINUTE = 60_000;

/** Throws with the shortest failing history that it finds. Returns how often each thing happened. */
export async function playHistories(count, seed) {
  const tally = {};
  await fc.assert(
    fc.asyncProperty(history, (events) => play(events, tally)),
    { numRuns: count, seed, includeErrorInReport: true },
  );
  return tally;
}

export async function play(events, tally = {}) {
  const home = new Home(fs.realpathSync(fs.mkdtempSync(join(SCRATCH, 'sessionctl-history-'))));
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    static now = () => home.now;
    constructor(...args) {
      super(...(args.length > 0 ? args : [home.now]));
    }
  };
  try {
    const story = new Story(home, tally);
    for (const event of events) await story.go(event);
  } finally {
    globalThis.Date = RealDate;
    fs.rmSync(home.dir, { recursive: true });
  }
}

/** A run declines a copy that a rule would take out at once. What that run changes may give the copy room to stay. */
const wasDeclined = ({ type, rule }, { notices }) =>
  type === 'handoff' && notices.some((it) => it.rule === rule && it.message.includes('would take the copy out'));

class Story {
  /** The model: by path, the files that a retain rule matched at some `apply`, and has matched ever since. */
  #retained = new Map();
  #promise;

  constructor(home, tally) {
    Object.assign(this, { home, tally, client: new Client(home) });
    this.context = { places: resolvePlaces({}, { home: home.dir, host: 'here', os: 'linux' }), policy: NO_POLICY };
  }

  async go(event) {
    this.home.now += MINUTE;
    await (event.kind in this ? this : this.client)[event.kind](event);
    this.#count('events');
    this.client.remember();
    this.#checkRetained();
  }

  wait({ days }) {
    this.home.now += days * DAY;
  }

  deleteProject({ project }) {
    this.home.mkdir('code/another');
    fs.rmSync(this.home.path(project), { recursive: true, force: true });
  }

  editPolicy({ rules, promise, leave, maxPrune }) {
    const policy = {
      profiles: { work: `~/${rootOf('work')}`, backup: `~/${rootOf('backup')}` },
      builtinCleanup: leave ? 'leave' : 'take-over',
      safety: { maxPrune },
      rules: [...rules, ...(promise ? [{ name: 'promise', action: 'retain', match: promise }] : [])],
    };
    try {
      this.context.policy = parsePolicy(JSON.stringify(policy), 'policies.yaml', this.context.places);
    } catch (error) {
      if (!(error instanceof PolicyError)) throw error;
      return;
    }
    this.#promise = promise;
    this.#forget(({ id }) => !this.#isPromised(id));
  }

  async apply() {
    const retainedSoFar = new Map(this.#retained);
    this.#noteRetained(this.client.transcripts());
    const first = await this.#run(() => apply(this.context, { dryRun: false }));
    if (!first) {
      // A policy that is refused has promised nothing.
      this.#retained = retainedSoFar;
      return;
    }
    const undone = first.execution.results.filter(({ outcome }) => outcome !== 'done');
    assert.is(
      undone.length,
      0,
      `an undisturbed run left undone: ${undone.map((it) => `${it.action.type}: ${it.detail}`)}`,
    );
    for (const { session, verdict } of first.work.decisions) {
      if (session.inProfile && ['held', 'retain', 'keep'].includes(verdict))
        assert.ok(
          fs.existsSync(session.inProfile.transcript.path),
          `${session.key} is gone, with the verdict ${verdict}`,
        );
    }
    const again = async () => (await this.#run(() => apply(this.context, { dryRun: false }))).work.actions;
    let actions = await again();
    if (actions.some((action) => wasDeclined(action, first.work))) {
      this.#count('late copy');
      actions = await again();
    }
    assert.is(actions.length, 0, `a second apply does: ${actions.map(({ type, rule }) => `${type} by ${rule}`)}`);
    this.#noteRetained(this.client.transcripts());
  }

  async undo() {
    const changed = await this.#command('undo', (survey) => undoWork(this.context, undefined, survey));
    // Undoing a restore takes the session away again, which is what was asked.
    if (changed?.work.run?.command === 'restore') this.#forget(() => true);
  }

  async restore({ force }) {
    await this.#command('restore', (survey) => restoreWork({ names: [], vanished: true, force }, survey));
  }

  async handOff({ pick, to, mode, force }) {
    const source = this.client.pick(pick);
    if (!source || source.profile === to) return;
    const changed = await this.#command('handoff', (survey) => {
      const { sessions, profiles } = survey.inventory;
      const session = sessions.find(({ inProfile }) => inProfile?.transcript.path === source.path);
      const target = profiles.find(({ name }) => name === to);
      return target ? planHandoff({ session, target, mode, force, memory: 'merge' }, survey) : { actions: [] };
    });
    // Until the next `apply`, what a person has moved or replaced is theirs to look after.
    if (changed && (mode === 'move' || force)) this.#forget(({ id }) => id === source.id);
  }

  #command(command, build) {
    return this.#run(() => change(this.context, { command, dryRun: false, thorough: true }, build));
  }

  /** Undefined when the engine refuses, which must change nothing either. */
  async #run(operation) {
    const before = observe(this.home.dir);
    const changed = await operation().catch((error) => {
      if (!(error instanceof Refusal || error instanceof PolicyError)) throw error;
    });
    const results = changed?.execution.results ?? [];
    for (const { action, outcome, detail } of results) {
      assert.ok(outcome === 'done' || outcome === 'skipped', `${action.type} ${outcome}: ${detail}`);
      if (outcome === 'done') this.#count(action.type);
    }
    const asked = (type) => this.context.policy.rules.some(({ action, permanent }) => permanent && action === type);
    // A merged memory index has no line of its own, so undoing the merge may erase it.
    const mayErase = ({ type, reason }) => asked(type) || (type === 'undo' && reason.startsWith('memory'));
    const erased = results.flatMap(({ action }) => (mayErase(action) ? action.steps.map(({ path }) => path) : []));
    const permanent = (path) => erased.some((tree) => path.startsWith(tree));
    assertInvariant(before, observe(this.home.dir), { now: this.home.now, permanent });
    return changed;
  }

  #isPromised(id) {
    const { named, project } = this.client.sessions.get(id);
    return this.#promise?.named ? named : this.#promise?.project === `~/${project}`;
  }

  #noteRetained(transcripts) {
    for (const { id, path, profile } of transcripts.filter(({ id }) => this.#isPromised(id))) {
      const files = this.home.snapshot(path, path.replace(/\.jsonl$/, ''), `${rootOf(profile)}/file-history/${id}`);
      // A stub has no name of its own.
      if (this.#promise.named && !this.home.read(path).includes('custom-title')) continue;
      for (const [file, text] of Object.entries(files)) this.#retained.set(file, { id, text });
    }
  }

  #forget(isLetGo) {
    for (const [path, file] of this.#retained) if (isLetGo(file)) this.#retained.delete(path);
  }

  /** The trash does not count: what is there is on its way out. */
  #checkRetained() {
    if (this.#retained.size === 0) return;
    const trash = this.home.path(TRASH);
    const kept = [...observe(this.home.dir).files].filter(([path]) => !path.startsWith(trash));
    for (const [path, { id, text }] of this.#retained) {
      const isKept = kept.some(([other, held]) => other.includes(id) && held.startsWith(text));
      assert.ok(isKept, `a retained file is lost: ${path}`);
    }
  }

  #count(what) {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  }
}
