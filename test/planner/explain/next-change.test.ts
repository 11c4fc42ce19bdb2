import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { stringify } from 'yaml';
import { describedInventory } from '../../../src/engine/test-inventory.js';
import { formatDay } from '../../../src/model/units.js';
import { nextChanges } from '../../../src/planner/explain/next-change.js';
import { atRest } from '../../../src/planner/forecast/compare-verdicts.js';
import { decide } from '../../../src/planner/plan.js';
import { parsePolicy } from '../../../src/policy/load.js';
import { parseMoment } from '../../../src/policy/moments.js';
import { planInputOf } from '../../../src/rules/world.js';
import { DAY } from '../../support/transcripts.js';

// The days that are tried include a change of the clocks.
process.env.TZ = 'Europe/Berlin';
const NOW = Date.parse('2027-03-20T15:00:00Z');
const HORIZON = 24;

const maybe = (fields) => fc.record(fields, { requiredKeys: [] });
const hours = (most) => fc.integer({ min: 1, max: most * 24 }).map((amount) => `${amount}h`);
const selector = fc.oneof(
  fc.record({ olderThan: hours(20) }),
  fc.record({ newerThan: hours(20) }),
  fc.record({ missingFor: hours(20) }),
  fc.record({ olderThan: hours(20), project: fc.constant('/a') }),
  fc.record({ olderThan: hours(20), profile: fc.constant('backup') }),
  fc.record({ olderThan: hours(20), profile: fc.constant('default') }),
  fc.record({ olderThan: hours(20), archived: fc.boolean() }),
  fc.record({ olderThan: hours(20), backedUpIn: fc.constant('backup') }),
);
const per = fc.constantFrom('project', 'profile', 'all');
const few = fc.integer({ min: 1, max: 2 });
const rule = fc
  .tuple(
    fc.oneof(
      fc.constantFrom({ action: 'retain' }, { action: 'prune' }, { action: 'archive' }),
      fc.record({ action: fc.constant('retain'), last: few, per }),
      fc.record({ action: fc.constantFrom('prune', 'archive'), maxCount: few, per }),
      fc.record({ action: fc.constant('handoff'), to: fc.constant('backup'), mode: fc.constantFrom('copy', 'move') }),
    ),
    selector,
    maybe({ except: selector }),
  )
  .map(([action, match, rest]) => ({ ...action, match, ...rest }));
const session = fc
  .tuple(
    fc.record({
      age: hours(15),
      project: fc.constantFrom('/a', '/b'),
      profile: fc.constantFrom('default', 'default', 'backup'),
    }),
    maybe({ missingFor: hours(5), live: fc.boolean() }),
  )
  .map(([facts, rest]) => ({ ...facts, ...rest }));

function planInputFor(rules, sessions) {
  // Each rule is read alone, since some random pairs are refused as a prune that another always beats.
  const read = (policy) => parsePolicy(stringify(policy), '/p.yaml', { home: '/h' });
  const base = read({ tests: [{ name: 'store', sessions, expect: 'keep' }] });
  const policy = { ...base, rules: rules.flatMap((each, at) => read({ rules: [{ name: `r${at}`, ...each }] }).rules) };
  return planInputOf(policy, describedInventory(base.tests[0].sessions, policy, NOW), NOW);
}

test('the date that explain gives is the first on which --as-of gives another verdict', () => {
  let turned = 0;
  fc.assert(
    fc.property(
      fc.array(rule, { minLength: 1, maxLength: 4 }),
      fc.array(session, { minLength: 1, maxLength: 5 }),
      (rules, sessions) => {
        const input = planInputFor(rules, sessions);
        const { policy, inventory } = input;
        const days = Array.from({ length: HORIZON }, (_, at) => formatDay(NOW + at * DAY));
        const forecasts = days.map((day) => decide(policy, atRest(inventory), parseMoment(day, NOW, 'end', 1)));
        const current = decide(policy, inventory, NOW);
        const together = nextChanges(current, input);
        current.forEach((decision, at) => {
          const turn = nextChanges([decision], input).get(decision.session.key);
          assert.is(together.get(decision.session.key)?.time, turn?.time);
          const first = forecasts.findIndex((forecast) => forecast[at].verdict !== decision.verdict);
          assert.equal(
            [turn && formatDay(turn.time), turn?.decision.verdict],
            [days[first], forecasts[first]?.[at].verdict],
          );
          if (turn) turned++;
        });
      },
    ),
    { seed: 11, numRuns: Number(process.env.RUNS ?? 400) },
  );
  assert.ok(turned > 200, `only ${turned} verdicts turned`);
});

/** How many sessions the planner judges to find the next changes of one project's 300 in a store of 3,000. */
function judgedFor(rules) {
  const sessions = Array.from({ length: 3000 }, (_, at) => ({ age: `${1 + (at % 299)}d`, project: `/p${at % 10}` }));
  const input = planInputFor(rules, sessions);
  const current = decide(input.policy, input.inventory, NOW).filter(({ session }) => session.project === '/p0');
  let judged = 0;
  // Each verdict starts by asking whether something holds the session.
  for (const session of input.inventory.sessions)
    Object.defineProperty(session, 'behindLink', { get: () => (judged++, false) });
  assert.ok(nextChanges(current, input).size > 100);
  return judged;
}

for (const ranking of [
  { action: 'retain', last: 20, per: 'project' },
  { action: 'prune', maxCount: 2900, per: 'profile' },
  { action: 'prune', maxCount: 2500, per: 'all', match: { olderThan: '10d' } },
]) {
  test(`a session is planned only on the days on which it turns, beside ${JSON.stringify(ranking)}`, () => {
    const judged = judgedFor([ranking, { action: 'prune', match: { olderThan: '200d' } }]);
    assert.ok(judged >= 300 && judged < 5 * 300, `${judged} verdicts`);
  });
}

test.run();
