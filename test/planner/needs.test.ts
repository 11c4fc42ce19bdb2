// What an action needs, from the paths that it reads and writes.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newAction } from '../../src/actions/new-action.js';
import { isWithin } from '../../src/model/paths.js';
import { needsByPath } from '../../src/planner/builder/needs.js';

const draft = (step, more) => newAction({ type: 'prune', reason: '', steps: step ? [step] : [], ...more });
const copy = (from, to) => draft({ op: 'copy', from, to });
const trash = (path) => draft({ op: 'trash', path });
const drop = (path, twin) => draft({ op: 'drop', path, twin });
const forget = () => draft({ op: 'forget', path: '/history', ids: [], projects: [] });
const guarded = (guard) => draft(undefined, { guards: [guard] });

for (const [name, first, second, isNeeded] of [
  ['a copy of a copy', copy('/a', '/b'), copy('/b', '/c'), true],
  ['a copy of a file in a copied folder', copy('/a', '/b'), copy('/b/x', '/c'), true],
  ['the removal of the folder around what is copied', copy('/a/x', '/b'), trash('/a'), true],
  ['a drop whose twin is being made', copy('/a', '/b'), drop('/c', '/b'), true],
  [
    'a guard that compares with a new copy',
    copy('/a', '/b'),
    guarded({ check: 'holds', holder: '/b', of: '/c' }),
    true,
  ],
  ['what awaits a changed path', trash('/a'), draft(undefined, { awaits: ['/a/x'] }), true],
  ['a second copy of one file', copy('/a', '/b'), copy('/a', '/c'), false],
  ['a drop of what is copied, since its twin keeps the bytes', copy('/a', '/b'), drop('/a', '/c'), false],
  ['a name that only starts alike', trash('/a'), trash('/a.jsonl'), false],
  ['a second edit of a history', forget(), forget(), false],
])
  test(`${name} ${isNeeded ? 'waits' : 'does not wait'}`, () =>
    assert.equal(
      [...needsByPath([first, second])].map(([at, needs]) => [at, ...needs]),
      isNeeded ? [[1, 0]] : [],
    ));

test('removals wait for exactly the earlier ones whose paths overlap theirs, however the names sort', () => {
  const path = fc.array(fc.constantFrom('/a', '/a.b', '/a-', '/ab'), { minLength: 1, maxLength: 3 });
  const paths = fc.array(path.map((parts) => parts.join('')));
  const property = fc.property(paths, (all) => {
    const needs = needsByPath(all.map(trash));
    all.forEach((own, at) => {
      const earlier = all.slice(0, at).flatMap((it, other) => (isWithin(it, own) || isWithin(own, it) ? other : []));
      assert.equal(
        [...(needs.get(at) ?? [])].sort((a, b) => a - b),
        earlier,
      );
    });
  });
  fc.assert(property, { seed: 1 });
});

test.run();
