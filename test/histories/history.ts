// Plays one history on a real home, with the engine in this process, and checks the promises after every event.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { apply } from '../../src/engine/commands/apply.js';
import { carryOut, change } from '../../src/engine/changing/change.js';
import { proposeClear } from '../../src/engine/commands/clear.js';
import { pin, unpin } from '../../src/engine/commands/pin.js';
import { relink } from '../../src/engine/commands/relink.js';
import { resolvePlaces } from '../../src/engine/places.js';
import { restore, restoreWork } from '../../src/engine/commands/restore.js';
import { proposeEmptyTrash } from '../../src/engine/commands/trash.js';
import { undoWork } from '../../src/engine/commands/undo.js';
import { Refusal, UserError } from '../../src/model/errors.js';
import { NO_POLICY } from '../../src/model/policy.js';
import { planHandoff } from '../../src/planner/commands/handoff.js';
import { parsePolicy } from '../../src/policy/load.js';
import { PolicyError } from '../../src/policy/problems.js';
import { assertInvariant, observe } from '../executor/oracle.js';
import { EXPORTS, isExport } from '../executor/oracle-exports.js';
import { Home, ROOT, rootOf } from '../support/home.js';
import { DAY } from '../support/transcripts.js';
import { Client, projectsIn } from './client.js';
import { assertSalvaged, assertToldOnce, damagePack } from './damage.js';
import { history } from './events.js';
import { assertNothingLeftOf, isOfSession } from './gone-for-good.js';
import { allowedByRules } from './permanent-rules.js';
import { Person, SYNCED_FOLDER, THEIRS } from './person.js';
import { Retained } from './retained.js';

/** The executor syncs every write, which costs nothing in memory. */
const SCRATCH = fs.existsSync('/dev/shm') ? '/dev/shm' : tmpdir();
const MINUTE = 60_000;
/** The events in which only sessionctl changes the disk. */
const COMMANDS = 'apply undo restore restoreArchived restoreTrashed handOff clear emptyTrash pin unpin relink'.split(
  ' ',
);
export const DEFAULT_POLICY = parse(fs.readFileSync(`${ROOT}/presets/cautious.yaml`, 'utf8'));
const HISTORY_SWEEP = { name: 'typed', action: 'sweep', what: 'history', olderThan: '30d', permanent: true };

/** Throws with the shortest failing history that it finds. Returns how often each thing happened. */
export async function playHistories(count, seed, histories = history, Plot = Story) {
  const tally = {};
  await fc.assert(
    fc.asyncProperty(histories, (events) => play(events, tally, Plot)),
    { numRuns: count, seed, includeErrorInReport: true },
  );
  return tally;
}

export async function play(events, tally = {}, Plot = Story) {
  const machine = fs.realpathSync(fs.mkdtempSync(join(SCRATCH, 'sessionctl-history-')));
  const home = new Home(`${machine}/home/user`);
  home.mkdir('.');
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    static now = () => home.now;
    constructor(...args) {
      super(...(args.length > 0 ? args : [home.now]));
    }
  };
  try {
    const story = new Plot(home, `${machine}/tmp`, tally);
    for (const event of events) await story.go(event);
  } finally {
    globalThis.Date = RealDate;
    fs.rmSync(machine, { recursive: true });
  }
}

/** A run declines a copy that a rule would take out at once. What that run changes may give the copy room to stay. */
const wasDeclined = ({ type, rule }, { notices }) =>
  type === 'handoff' && notices.some((it) => it.rule === rule && it.message.includes('would take the copy out'));

const described = ({ type, rule, steps }) =>
  [`${type} by ${rule}`, ...steps.map(({ op, path, from, to }) => `  ${op} ${path ?? `${from} to ${to}`}`)].join('\n');

export class Story {
  /** The text of the last policy that was accepted. */
  #policy;
  /** The disk, while nothing has changed it since it was last looked at. */
  #picture;

  constructor(home, temp, tally) {
    const client = new Client(home, temp);
    Object.assign(this, {
      home,
      temp,
      tally,
      client,
      person: new Person(home, temp),
      retained: new Retained(home, client),
    });
    this.#load();
  }

  async go(event) {
    const { home, client, person } = this;
    home.now += MINUTE;
    if (!COMMANDS.includes(event.kind)) this.#picture = undefined;
    await [this, client, person].find((actor) => event.kind in actor)[event.kind](event);
    this.#count('events');
    client.remember();
    this.retained.assertKept(this.#look);
  }

  wait({ days }) {
    this.home.now += days * DAY;
  }

  moveHome(event) {
    this.person.moveHome(event);
    this.#load(this.#policy);
  }

  /** `synced` adds a backup to a folder that is full of the person's own files. */
  editPolicy({ rules, compress, packsOld, sweepsHistory, promise, leave, maxPrune, synced, exports }) {
    if (exports) this.home.mkdir(EXPORTS);
    if (synced) this.person.fillSyncedFolder();
    const policy = JSON.stringify({
      profiles: {
        work: `~/${rootOf('work')}`,
        backup: `~/${rootOf('backup')}`,
        ...(this.home.exists(SYNCED_FOLDER) && { synced: `~/${SYNCED_FOLDER}` }),
      },
      builtinCleanup: leave ? 'leave' : 'take-over',
      ...(maxPrune && { safety: { maxPrune } }),
      rules: [
        ...rules.map((rule) => (compress && rule.action === 'archive' ? { ...rule, compress } : rule)),
        ...(packsOld ? [{ name: 'pack', action: 'archive', compress: true, match: { olderThan: '15d' } }] : []),
        ...(sweepsHistory ? [HISTORY_SWEEP] : []),
        ...(synced ? [{ name: 'sync', action: 'handoff', to: 'synced', mode: 'copy' }] : []),
        ...(exports ? [{ name: 'export', action: 'export', to: `~/${EXPORTS}`, ...exports }] : []),
        ...(promise ? [{ name: 'promise', action: 'retain', match: promise }] : []),
      ],
    });
    try {
      this.#load(policy);
    } catch (error) {
      if (!(error instanceof PolicyError)) throw error;
      return;
    }
    this.retained.promise(promise);
  }

  adoptPolicy({ policy = DEFAULT_POLICY }) {
    this.#load(JSON.stringify(policy));
  }

  /** Any other function of the engine, under the oracle's eyes. */
  async runCommand({ command }) {
    await this.#run(() => command(this.context), UserError);
  }

  /** The trash does not count. */
  countMessages() {
    const { files, trash } = this.#look();
    const kept = [...files].flatMap(([path, text]) => (path.startsWith(trash) ? [] : text)).join('');
    assert.equal(
      [...this.client.messages].filter((uuid) => !kept.includes(uuid)),
      [],
      'messages are lost',
    );
  }

  async relink({ pick }) {
    const move = this.client.pick(pick, this.person.moves);
    const route = move && { from: this.home.path(move.from), to: this.home.path(move.to) };
    if (route) await this.#run(() => relink(this.context, route), UserError);
  }

  async apply() {
    const transcripts = this.client.transcripts();
    const promised = this.retained.matchedIn(this.#look());
    const first = await this.#applyOnce();
    // A policy that is refused has promised nothing.
    if (!first) return;
    for (const { path } of promised) assert.ok(fs.existsSync(path), `a retained file left its profile: ${path}`);
    this.#assertRemovalsFit(first, transcripts);
    this.#assertExported(first, transcripts);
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
    const again = async () => (await this.#applyOnce()).work.actions;
    let actions = await again();
    if (actions.some((action) => wasDeclined(action, first.work))) {
      this.#count('late copy');
      actions = await again();
    }
    // A budget can count a pack only once it has been made.
    const hasPacked = first.work.actions.some(({ steps }) => steps.some(({ op }) => op === 'pack'));
    if (hasPacked && this.context.policy.rules.some(({ maxSize }) => maxSize !== undefined)) actions = await again();
    assert.is(actions.length, 0, `a second apply does: ${actions.map(described).join('\n')}`);
    const picture = this.#look();
    this.retained.note([...promised, ...this.retained.matchedIn(picture)]);
    this.retained.assertLinked(picture);
  }

  async undo() {
    const changed = await this.#command('undo', (survey) => undoWork(this.context, undefined, survey));
    // Undoing a restore takes the session away again, which is what was asked.
    if (changed?.work.run?.command === 'restore') this.retained.forget(() => true);
    if (changed?.work.run?.command === 'pin')
      for (const { session } of changed.work.run.actions) this.retained.unpin(session?.id);
  }

  async restore({ force }) {
    await this.#command('restore', (survey) => restoreWork({ names: [], vanished: true, force }, survey));
  }

  async restoreArchived({ pick }) {
    const { files, vault, ledger } = this.#look();
    const kept = [...files].filter(
      ([path, text]) => path.startsWith(vault) && ledger.find(text)?.role === 'transcript',
    );
    if (kept.length === 0) return;
    const names = [...ledger.find(this.client.pick(pick, kept)[1]).ids];
    await this.#command('restore', (survey) => restoreWork({ names, force: false }, survey), UserError);
  }

  async restoreTrashed({ pick }) {
    const { files, trash, ledger } = this.#look();
    const trashed = [...files].filter(
      ([path, text]) => path.startsWith(trash) && ledger.find(text)?.role === 'transcript',
    );
    if (trashed.length === 0) return;
    const names = [...ledger.find(this.client.pick(pick, trashed)[1]).ids];
    // It is a usage error when the session is in its profile already.
    await this.#command(
      'restore',
      (survey) => restoreWork({ names, vanished: false, force: false }, survey),
      UserError,
    );
  }

  /** The timer may run in between. Then the person salvages, and accepts the loss. */
  async damagePack(event) {
    const before = this.#look();
    const damage = damagePack(this.home, event);
    if (!damage) return;
    this.#picture = undefined;
    this.#count(event.how);
    this.retained.forget(({ id }) => id === damage.id);
    if (event.nights > 0) assertToldOnce(damage, event, [await this.#applyOnce(), await this.#applyOnce()]);
    // A rule may have pruned it, damaged or not.
    const isThere = this.home.exists(damage.path);
    const restoring = (flags) =>
      this.#run(() => restore(this.context, { names: [damage.id], force: true, ...flags }), UserError);
    await restoring({ salvage: true });
    if (isThere) assertSalvaged(damage, before, this.#look());
    await restoring({ acceptLoss: true });
    assert.not(this.home.exists(damage.path), 'a damaged pack outlasts the acceptance of its loss');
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
    if (changed && (mode === 'move' || force)) this.retained.forget(({ id }) => id === source.id);
  }

  async clear({ pick, permanent }) {
    const { context } = this;
    const id = this.client.pick(pick, this.client.ids());
    const options = { path: this.home.dir, session: [id], permanent };
    const clearing = async () => carryOut(context, await proposeClear(context, options));
    const changed = await this.#run(clearing, UserError, permanent ? (before) => isOfSession(id, before) : undefined);
    if (permanent && changed?.work.spared.length === 0) assertNothingLeftOf(id, this.#look());
  }

  async emptyTrash() {
    const { context } = this;
    const emptying = async () => carryOut(context, await proposeEmptyTrash(context));
    await this.#run(
      emptying,
      Refusal,
      ({ trash }) =>
        (path) =>
          path.startsWith(trash),
    );
  }

  /** A pin holds at once, with no `apply`. */
  async pin({ pick }) {
    const id = this.client.pick(pick, this.client.ids());
    if (!(await this.#run(() => pin(this.context, { session: id, dir: this.home.dir }), UserError))) return;
    this.retained.pins.add(id);
    this.retained.note(this.retained.matchedIn(this.#look()).filter(({ transcript }) => transcript.id === id));
  }

  async unpin({ pick }) {
    const id = this.client.pick(pick, [...this.retained.pins]);
    if (id && (await this.#run(() => unpin(this.context, { session: id, dir: this.home.dir }))))
      this.retained.unpin(id);
  }

  #applyOnce() {
    const { rules = [] } = JSON.parse(this.#policy ?? '{}');
    const doomedIn = (before, after) => allowedByRules(rules, this.retained.pins, before, after, this.home.now);
    return this.#run(() => apply(this.context, { dryRun: false }), Refusal, doomedIn);
  }

  #command(command, build, refusal) {
    return this.#run(() => change(this.context, { command, dryRun: false, thorough: true }, build), refusal);
  }

  /** Undefined when the engine refuses, which must change nothing either. `doomedIn` says what it is told to delete. */
  async #run(operation, refusal = Refusal, doomedIn = undefined) {
    const before = this.#look();
    const changed = await operation().catch((error) => {
      if (!(error instanceof refusal || error instanceof PolicyError)) throw error;
    });
    this.#picture = undefined;
    const results = changed?.execution?.results ?? [];
    for (const { action, outcome, detail } of results) {
      assert.ok(outcome === 'done' || outcome === 'skipped', `${action.type} ${outcome}: ${detail}`);
      if (outcome === 'done') this.#count(action.type);
    }
    // A merged memory index has no line of its own, so undoing the merge may erase it.
    const unmerged = results.flatMap(({ action: { type, reason, steps } }) =>
      type === 'undo' && reason.startsWith('memory') ? steps.map(({ path }) => path) : [],
    );
    // Undoing a `resume` from another machine's backup erases the copy that it made of what is still there.
    const isTheirs = (path) =>
      results.some(({ action }) => action.type === 'undo' && action.reason.startsWith('restore')) &&
      [...this.#look().files].some(
        ([other, text]) => other.startsWith(this.home.path(THEIRS)) && text.startsWith(before.files.get(path)),
      );
    const permanent =
      doomedIn?.(before, this.#look()) ?? ((path) => isTheirs(path) || unmerged.some((tree) => path.startsWith(tree)));
    for (const [former, contents] of this.person.formerHomes)
      assert.ok(isDeepStrictEqual(this.person.contentsOf(former), contents), `a former home was written to: ${former}`);
    assertInvariant(before, this.#look(), { now: this.home.now, permanent, wholeSessions: true });
    return changed;
  }

  /** A rule that names a project removes only a session that has never been filed under another. A moved one is no orphan. */
  #assertRemovalsFit({ work }, transcripts) {
    const { rules } = JSON.parse(this.#policy ?? '{}');
    for (const { session, verdict, rule } of work.decisions) {
      const { project: folder, orphaned, missingFor } = rules?.find(({ name }) => name === rule)?.match ?? {};
      const transcript = transcripts.find(({ path }) => path === session.inProfile?.transcript.path);
      if (!transcript || !['prune', 'archive'].includes(verdict)) continue;
      const hasMoved = this.person.moves.some((it) => !it.renames && projectsIn(transcript.text).includes(it.from));
      assert.not.ok((orphaned || missingFor) && hasMoved, `${rule} takes a moved project for a deleted one`);
      if (!folder) continue;
      const fits = projectsIn(transcript.text).every((project) => `~/${project}/`.startsWith(`${folder}/`));
      assert.ok(fits, `${rule} removes a session that was also filed outside ${folder}`);
    }
  }

  /** One file has every answer of a session that the run calls exported, also when the same run removed it. */
  #assertExported({ work }, transcripts) {
    const files = [...this.#look().files].filter(([path]) => isExport(path, this.home.dir));
    for (const { session, exportedTo } of work.decisions) {
      const transcript = transcripts.find(({ path }) => path === session.inProfile?.transcript.path);
      if (exportedTo.length === 0 || !transcript) continue;
      const answers = transcript.text.match(/Answer to: [^"]*/g) ?? [];
      const hasAll = ([path, text]) => path.includes(session.id) && answers.every((answer) => text.includes(answer));
      assert.ok(files.some(hasAll), `no export has all of ${session.key}`);
    }
  }

  #load(policy) {
    const env = { TMPDIR: this.temp, CLAUDE_CODE_TMPDIR: this.temp, SESSIONCTL_SYSTEM_ROOT: this.home.path('system') };
    const places = resolvePlaces(env, { home: this.home.dir, host: 'here', os: 'linux' });
    this.context = { places, policy: policy ? parsePolicy(policy, 'policies.yaml', places) : NO_POLICY };
    this.#policy = policy;
  }

  #look = () =>
    (this.#picture ??= observe(this.home, { profiles: [this.home.path(SYNCED_FOLDER)], elsewhere: [this.temp] }));

  #count(what) {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  }
}
