// The promises of the design, on random policies and stores.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { plan } from '../../../src/planner/plan.js';
import { PolicyError } from '../../../src/policy/problems.js';
import { ago, inventoryOf, NOW, policyOf } from '../../support/planning/scene.js';
import { actionLines, noticeLines, verdictLines } from '../../support/planning/table.js';
import { PROFILES, PROJECTS, randomRules, retainRule } from './random-rules.js';

const oneOf = fc.constantFrom;
const copy = fc.record({
  profile: oneOf('default', ...PROFILES),
  text: oneOf('ab', 'ab', 'abc', 'ax'),
  standing: oneOf('present', 'present', 'present', 'present', 'vanished', 'archived'),
  safe: oneOf(undefined, true),
});
const conversation = fc.record({
  copies: fc.uniqueArray(copy, { minLength: 1, maxLength: 3, selector: ({ profile }) => profile }),
  project: oneOf(...PROJECTS.map((name) => `/home/${name}`)),
  age: oneOf(0, 2, 20, 40, 100, 400),
  directory: oneOf('present', 'deleted'),
  missingSince: oneOf(ago(1), ago(10)),
  named: fc.boolean(),
  turns: oneOf(1, 2),
  origin: oneOf('cli', 'cli', 'cli', 'headless', 'desktop'),
  branch: oneOf('main', 'fix/it'),
  files: oneOf({}, { 'file-history/ID/v1': 'x' }),
});
const randomSessions = fc
  .array(conversation, { minLength: 1, maxLength: 5 })
  .map((all) => all.flatMap(({ copies, ...facts }, at) => copies.map((it) => ({ id: 'abcde'[at], ...facts, ...it }))));

const inventoryWith = (sessions) => inventoryOf({ sessions, profiles: { work: {}, backup: {} } });

/** Skips the rare policy in which one prune rule always beats another. */
function planOf(rules, inventory) {
  try {
    return plan(policyOf({ rules }), inventory, NOW, { allowOverLimit: true });
  } catch (error) {
    fc.pre(!(error instanceof PolicyError));
    throw error;
  }
}

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 200 });
const keysOf = (planned, verdicts) =>
  planned.decisions.flatMap(({ session, verdict }) => (verdicts.includes(verdict) ? session.key : []));

/** The ids of which the plan leaves no copy, old or new. */
function lostIds({ decisions, actions }) {
  const left = new Set(decisions.map(({ session }) => `${session.id} ${session.profile}`));
  for (const { type, session, to, profile } of actions) {
    if (type === 'handoff') left.add(`${session.id} ${to}`);
    if (type === 'prune' || type === 'retire') left.delete(`${session.id} ${profile}`);
  }
  return decisions.map(({ session }) => session.id).filter((id) => ![...left].some((it) => it.startsWith(id)));
}

test('the order of the rules changes nothing, nor does that of the sessions', () => {
  const shuffled = (list) => fc.shuffledSubarray(list, { minLength: list.length });
  const inTwoOrders = (lists) => lists.chain((list) => fc.tuple(fc.constant(list), shuffled(list)));
  check(inTwoOrders(randomRules), randomSessions, ([rules, reordered], sessions) => {
    const inventory = inventoryWith(sessions);
    const whole = (planned) => [
      ...verdictLines(planned).sort(),
      ...actionLines(planned, inventory),
      ...noticeLines(planned),
      ...planned.unusedRules,
    ];
    const reversed = { ...inventory, sessions: inventory.sessions.toReversed() };
    assert.equal(whole(planOf(reordered, reversed)), whole(planOf(rules, inventory)));
  });
});

test('adding a retain rule never removes more sessions', () => {
  check(randomRules, retainRule, randomSessions, (rules, retain, sessions) => {
    const inventory = inventoryWith(sessions);
    const [before, after] = [rules, [...rules, { name: 'added', ...retain }]].map((it) => planOf(it, inventory));
    assert.equal(
      lostIds(after).filter((id) => !lostIds(before).includes(id)),
      [],
    );
    // With a handoff, a copy that is now retained at its target lets a source go that had to wait for it.
    if (rules.some(({ action }) => action === 'handoff')) return;
    const [was, is] = [before, after].map((planned) => keysOf(planned, ['prune', 'archive']));
    assert.equal(
      is.filter((key) => !was.includes(key)),
      [],
    );
  });
});

test('an unknown fact never removes', () => {
  const unknown = oneOf(
    { directory: 'unreachable' },
    { directory: 'foreign' },
    { project: undefined, directory: 'unknown', folder: 'somewhere' },
    { branch: undefined },
    { unreadable: 'EIO' },
  );
  // Handoffs are left out: a copy rule that cannot tell makes no copy, and so nothing waits for one.
  const removals = randomRules.map((rules) => rules.filter(({ action }) => action !== 'handoff'));
  check(removals, randomSessions, unknown, (rules, sessions, blank) => {
    const blanked = sessions.map((session) => (session.id === 'a' ? { ...session, ...blank } : session));
    const [known, unsure] = [sessions, blanked].map((it) => planOf(rules, inventoryWith(it)).decisions);
    const removes = ({ verdict }) => verdict === 'prune' || verdict === 'archive';
    assert.equal(
      unsure.filter((decision, at) => removes(decision) && !removes(known[at])).map(({ session }) => session.key),
      [],
    );
  });
});

test('only a session that a removal selects and no retain rule does is taken from where it is', () => {
  check(randomRules, randomSessions, (rules, sessions) => {
    const { decisions, actions } = planOf(rules, inventoryWith(sessions));
    const taken = actions.filter(({ type }) => ['prune', 'retire', 'archive'].includes(type));
    assert.is(decisions.length, sessions.length);
    for (const { session, verdict, rule, selectedBy } of decisions) {
      const isTaken = taken.some((it) => it.session.id === session.id && it.profile === session.profile);
      assert.is(isTaken, ['prune', 'handoff', 'archive'].includes(verdict));
      if (!isTaken) continue;
      assert.ok(selectedBy.includes(rule));
      assert.not(rules.some(({ name, action }) => action === 'retain' && selectedBy.includes(name)));
    }
  });
});

test.run();
