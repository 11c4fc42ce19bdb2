// A rule and the typed command for the same thing plan the same change, on random stores.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Refusal } from '../../../src/model/errors.js';
import { profileNamed } from '../../../src/model/inventory.js';
import { subjectOf } from '../../../src/model/step.js';
import { planHandoff } from '../../../src/planner/commands/handoff.js';
import { chooseToPrune } from '../../../src/planner/commands/prune.js';
import { planRemovals } from '../../../src/planner/commands/removal.js';
import { plan } from '../../../src/planner/plan.js';
import { prune, retain, sweep } from '../../support/planning/rules.js';
import { ago, DAY, NOW, planInputFor } from '../../support/planning/scene.js';

const oneOf = fc.constantFrom;
const seldom = (value) => oneOf(undefined, undefined, undefined, value);
const someOf = (files) => fc.subarray(Object.entries(files)).map(Object.fromEntries);
const planOf = ({ policy, inventory }) => plan(policy, inventory, NOW, { allowOverLimit: true });

/** What the actions of a type do on disk, whatever their labels and their order. */
const changes = ({ actions }, wanted) =>
  actions
    .filter(({ type }) => type === wanted)
    .map(({ steps, guards, bytes, effect }) => JSON.stringify({ steps, guards, bytes, effect }, null, 1))
    .sort();

/** `compare` gives both results. Two that are nearly always empty would prove nothing, so a third must not be. */
function agree(scenes, compare) {
  let acting = 0;
  const property = fc.property(scenes, (scene) => {
    const [byRule, byCommand] = compare(scene);
    assert.equal(byCommand, byRule);
    if (byRule.length > 0) acting++;
  });
  fc.assert(property, { seed: 1, numRuns: 150, includeErrorInReport: true });
  assert.ok(acting >= 50, `only ${acting} scenes had anything to do`);
}

const handoffScene = fc.record({
  age: oneOf(2, 40),
  days: oneOf(30, 36500),
  memory: fc.boolean(),
  notes: someOf({
    '/default/projects/app/memory/MEMORY.md': 'one',
    '/default/projects/app/memory/topic.md': 'ours',
    '/work/projects/app/memory/MEMORY.md': 'two',
    '/work/projects/app/memory/topic.md': 'theirs',
  }),
  source: fc.record({
    text: oneOf('ab', 'abc'),
    safe: seldom(true),
    files: someOf({ 'file-history/ID/v1': 'vw', 'SIDE/x': 'x' }),
  }),
  target: fc.option(fc.record({ text: oneOf('a', 'ab', 'ax'), files: someOf({ 'file-history/ID/v1': 'v' }) }), {
    freq: 3,
  }),
});

/** The command also refreshes the mtimes of a copy that is up to date. */
const copying = ({ actions }) => ({
  actions: actions.filter(({ steps }) => steps.some(({ op }) => op !== 'touch')),
});

/** A rule trashes the source's transcript and the command renames it, so only what leaves and why it may is compared. */
const leaving = ({ actions }) =>
  actions
    .filter(({ type }) => type === 'retire')
    .flatMap(({ steps, guards }) => [...steps.map(subjectOf), ...guards.filter(({ check }) => check !== 'facts')])
    .map((it) => JSON.stringify(it))
    .sort();

for (const mode of ['copy', 'move']) {
  test(`a handoff rule and the command ${mode} alike`, () =>
    agree(handoffScene, ({ age, days, memory, notes, source, target }) => {
      const input = planInputFor({
        rules: { it: { action: 'handoff', mode, to: 'work', match: { profile: 'default' }, memory } },
        policy: { builtinCleanup: 'leave' },
        profiles: { work: { cleanup: { days } } },
        sessions: [{ ...source, age }, ...(target ? [{ ...target, age, profile: 'work' }] : [])],
        files: notes,
      });
      const { inventory } = input;
      const request = { session: inventory.sessions[0], target: profileNamed(inventory, 'work'), mode, force: false };
      const typed = () => {
        try {
          return planHandoff({ ...request, memory: memory ? 'merge' : 'leave' }, input);
        } catch (error) {
          if (error instanceof Refusal) return { actions: [] };
          throw error;
        }
      };
      return [planOf(input), typed()].map((work) => [
        ...changes(copying(work), 'handoff'),
        ...changes(work, 'memory'),
        ...leaving(work),
      ]);
    }));
}

const session = fc.record({
  id: oneOf('a', 'b', 'c'),
  profile: oneOf('default', 'work'),
  age: oneOf(0, 20, 40, 400),
  standing: oneOf('present', 'present', 'present', 'vanished', 'archived'),
  directory: oneOf('present', 'deleted'),
  origin: oneOf('cli', 'cli', 'desktop'),
  named: seldom(true).map(Boolean),
  running: seldom(true).map(Boolean),
  restoredAt: seldom(ago(1)),
  safe: seldom(true),
  files: someOf({ 'file-history/ID/v1': 'v' }),
});
const leftover = fc.record({
  path: oneOf('/default/tasks/<a>', '/default/tasks/<d>', '/work/file-history/<e>/v1', '/work/debug/latest'),
  age: oneOf(0, 3, 40),
});
const store = fc.record({
  sessions: fc.uniqueArray(session, { minLength: 2, selector: ({ id, profile }) => id + profile, maxLength: 5 }),
  leftovers: fc.uniqueArray(leftover, { minLength: 2, selector: ({ path }) => path, maxLength: 4 }),
  profiles: fc.constant({ work: {} }),
  clockJumpedAt: seldom(ago(1)),
});
const BY_CRITERIA = { picked: false, ignorePolicy: false };

test('a prune rule and the command remove alike', () =>
  agree(
    fc.tuple(store, fc.boolean(), fc.boolean(), seldom(['desktop', 'cli'])),
    ([scene, permanent, orphaned, origin]) => {
      const match = [{ olderThan: '30d', origin }, ...(orphaned ? [{ orphaned, origin }] : [])];
      const input = planInputFor({
        ...scene,
        rules: { it: prune(match, { permanent }), named: retain({ named: true }) },
      });
      const choices = chooseToPrune({ olderThan: 30 * DAY, orphaned, origin }, input);
      // What several copies share goes with the last of them, and the command works from the oldest.
      return [planOf(input), planRemovals({ ...BY_CRITERIA, choices, permanent }, input)].map(({ actions }) =>
        actions
          .filter(({ type }) => type === 'prune')
          .flatMap(({ steps, guards }) => [...steps, ...guards].map((it) => JSON.stringify(it)))
          .sort(),
      );
    },
  ));

test('a sweep rule and the command sweep alike', () =>
  agree(fc.tuple(store, fc.boolean(), oneOf(['traces'], ['traces', 'caches'])), ([scene, permanent, what]) => {
    const input = planInputFor({ ...scene, rules: { it: sweep(what, { olderThan: '2d', permanent }) } });
    const typed = { name: null, what, olderThan: 2 * DAY, permanent };
    const byCommand = planRemovals({ ...BY_CRITERIA, choices: [], permanent, sweep: typed }, input);
    return [planOf(input), byCommand].map((work) => changes(work, 'sweep'));
  }));

test.run();
