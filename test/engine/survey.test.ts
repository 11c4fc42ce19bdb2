import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { placesOf, PolicyError, policyAt, survey } from '../../src/index.js';
import { inHome } from '../support/home.js';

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

test.run();
