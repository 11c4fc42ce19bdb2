import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { placesOf, plan, PolicyError, policyAt, survey } from '../../src/index.js';
import { inHome } from '../support/home.js';
import { uuidOf } from '../support/transcripts.js';

test(
  'a survey refuses a policy that does not fit the machine, and commands that consult no rule go on',
  inHome(async (home) => {
    const { id } = home.session();
    home.policy('rules:\n  - { name: old, action: prune, match: { olderThan: 30d, profile: defualt } }\n');
    const places = placesOf(home.env);
    const outcome = await survey({ places, policy: policyAt(undefined, places) }).catch((error) => error);
    assert.instance(outcome, PolicyError);
    assert.match(home.exits(2, 'prune').stderr, 'defualt');
    for (const line of [
      'prune --ignore-policy',
      `show ${id}`,
      'restore --vanished',
      'undo',
      'sessions -a',
      'trash empty',
    ])
      home.ok(line);
  }),
);

test(
  'a plan is made from the files that the survey saw, whatever has become of them since',
  inHome(async (home) => {
    const files = { 'SIDE/tool-results/a.txt': 'result', 'file-history/ID/a@v1': 'text' };
    home.session({ age: 40, files });
    home.write(`.claude/file-history/${uuidOf('gone')}/b@v1`, 'trace', 40);
    home.policy([
      { name: 'old', action: 'prune', match: { olderThan: '30d' } },
      { name: 'traces', action: 'sweep', what: ['traces'], olderThan: '30d' },
    ]);
    const places = placesOf(home.env);
    const context = { places, policy: policyAt(undefined, places) };
    const [first, second] = [await survey(context), await survey(context)];
    const planOf = ({ policy, inventory }) => plan(policy, inventory, first.now);
    const before = planOf(first);
    assert.equal(
      before.actions.map(({ type, steps }) => [type, steps.length]),
      [
        ['prune', 3],
        ['sweep', 1],
      ],
    );
    assert.is({ ...before.decisions[0] }.reason, 'older than 30d (40d)');

    home.remove('.claude/file-history');
    assert.equal(planOf(second).actions, before.actions);
  }),
);

test.run();
