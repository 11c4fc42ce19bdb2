import fc from 'fast-check';
import picomatch from 'picomatch';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { globTest, withoutBacktracking } from '../../src/model/glob.js';
import { policyFor } from '../../src/policy/machine-filter.js';
import { decide } from '../../src/planner/plan.js';
import { prune } from '../support/planning/rules.js';
import { NOW, planInputFor, policyOf } from '../support/planning/scene.js';

const joined = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((it) => it.join(''));
const PARTS = [...'aAb./*?+', '*', '/**', '**/', '{a,b*}', '{,a}', '[ab]', '[^a]', '\\*', '+(a|b)', '!(a)', '😀'];

test('both ways of matching give the answers of picomatch', () => {
  let hits = 0;
  const options = fc.record({ dot: fc.boolean(), nocase: fc.boolean(), noextglob: fc.boolean() });
  const texts = fc.array(joined([...'aaAb./*😀'], 5), { minLength: 20, maxLength: 20 });
  fc.assert(
    fc.property(joined(PARTS, 5), options, texts, (pattern, chosen, all) => {
      const regex = picomatch.makeRe(pattern, chosen);
      const [ours, theirs] = [globTest(pattern, chosen), picomatch(pattern, chosen)];
      const stepwise = withoutBacktracking(regex);
      for (const text of all) {
        assert.is(ours(text), theirs(text));
        assert.is(stepwise(text), regex.test(text));
        if (ours(text)) hits++;
      }
    }),
    { seed: 3, numRuns: Number(process.env.RUNS ?? 500) },
  );
  assert.ok(hits > 300, `only ${hits} texts matched`);
});

// A matcher that backtracks would need years for each of these.
const LETTERS = 'a'.repeat(100);
const HARD = [`${'*a'.repeat(20)}*b`, `${'{a,a}'.repeat(60)}*b`, '{a,aa}+b'];

function verdictFor(match, facts) {
  const { policy, inventory } = planInputFor({ rules: { it: prune(match) }, sessions: [facts] });
  return decide(policy, inventory, NOW)[0].verdict;
}

for (const pattern of HARD) {
  test(`${pattern.slice(0, 20)} is answered in a title, a branch, a project and a host`, () => {
    for (const [text, verdict] of [
      [LETTERS, 'keep'],
      [`${LETTERS}b`, 'prune'],
    ]) {
      assert.is(verdictFor({ title: pattern }, { title: text }), verdict);
      assert.is(verdictFor({ branch: pattern }, { branch: text }), verdict);
      assert.is(verdictFor({ project: `/code/${pattern}` }, { project: `/code/${text}` }), verdict);
      const policy = policyOf({ rules: { it: prune({ olderThan: '1d' }, { when: { host: pattern } }) } });
      assert.is(policyFor({ host: text, os: 'linux' }, policy).rules.length, Number(verdict === 'prune'));
    }
  });
}

test('so is a run of ** on a deep folder, and a pattern that is compared with another rule', () => {
  assert.is(verdictFor({ project: `${'/**/a'.repeat(20)}/b` }, { project: '/a'.repeat(100) }), 'keep');
  const rules = {
    broad: prune({ project: `/${HARD[0]}`, olderThan: '1d' }),
    narrow: prune({ project: `/${LETTERS}`, olderThan: '2d' }),
  };
  assert.is(policyOf({ rules }).rules.length, 2);
});

test('each glob of a policy is compiled a few times, not once for each other rule', () => {
  const rules = Array.from({ length: 100 }, (_, at) => ({
    name: `rule-${at}`,
    ...prune({ project: `/**/*-${at}`, olderThan: `${30 + at}d` }),
  }));
  const { makeRe } = picomatch;
  let compiled = 0;
  picomatch.makeRe = (...args) => (compiled++, makeRe(...args));
  try {
    const { policy, inventory } = planInputFor({ rules, sessions: [{ id: 'a' }, { id: 'b', project: '/x/y-7' }] });
    assert.equal(
      decide(policy, inventory, NOW).map(({ rule }) => rule),
      [null, 'rule-7'],
    );
  } finally {
    picomatch.makeRe = makeRe;
  }
  assert.ok(compiled >= 100 && compiled <= 600, `${compiled} times`);
});

test.run();
