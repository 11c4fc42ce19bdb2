import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { STATE } from '../support/home.js';
import { cleanUp, letTimePass } from './cleanup.js';
import { clientFor } from './client.js';
import { recordsOf, safetyCopiesOf } from './conversations.js';
import { PLAN } from './mock-api.js';

const withClient = clientFor(test);

/** A session that wrote a plan. The client names the file after the prompt. */
async function makePlan(client, home) {
  const { id } = await client.ask('Rhubarb beds @@plan', { mode: 'plan' });
  const name = `${recordsOf(home, id).find(({ slug }) => slug).slug}.md`;
  assert.match(name, 'rhubarb');
  assert.is(home.read(`.claude/plans/${name}`), PLAN);
  return { id, name, plan: `.claude/plans/${name}` };
}

test(
  "a retained session's plan outlives our sweep and the client's cleanup",
  withClient(async (client, home) => {
    const { name, plan } = await makePlan(client, home);
    home.policy([
      { name: 'app', action: 'retain', match: { project: '~/code/app' } },
      { name: 'caches', action: 'sweep', what: 'caches', olderThan: '7d' },
    ]);
    letTimePass(home, 40);
    home.ok('apply');
    assert.ok(home.exists(plan));
    assert.equal(safetyCopiesOf(home, name).map(home.read), [PLAN]);

    home.write('code/hasty/.claude/settings.json', '{ "cleanupPeriodDays": 1 }');
    await cleanUp(client, home, [plan], 'code/hasty');
    home.ok('restore --vanished');
    assert.is(home.read(plan), PLAN);
  }),
);

test(
  'a plan is handed off with its session, and no log spells its name',
  withClient(async (client, home) => {
    const { id, name, plan } = await makePlan(client, home);
    home.mkdir('.claude-profiles/work');
    home.ok(`handoff work ${id}`);
    assert.is(home.read(`.claude-profiles/work/plans/${name}`), PLAN);
    assert.not(home.exists(plan));
    assert.not.match(JSON.stringify(home.snapshot(`${STATE}/audit`)), 'rhubarb');

    home.ok('undo');
    assert.is(home.read(plan), PLAN);
  }),
);

test(
  'a plan stays when a fork is pruned, goes with its last session, and comes back with it',
  withClient(async (client, home) => {
    const { id, plan } = await makePlan(client, home);
    const fork = await client.ask('MARK-fork', { flags: ['--resume', id, '--fork-session'] });
    const pruneOnly = (doomed) => {
      home.policy([{ name: 'one', action: 'prune', match: { id: doomed } }]);
      home.ok('apply', { days: 1 });
    };
    pruneOnly(fork.id);
    assert.equal(
      home.json('sessions -A -a').map((it) => it.id),
      [id],
    );
    assert.ok(home.exists(plan));
    pruneOnly(id);
    assert.not(home.exists(plan));
    home.ok(`restore ${id}`, { days: 1 });
    assert.is(home.read(plan), PLAN);
  }),
);

test.run();
