import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { until } from '../support/tmux.js';
import { clientFor } from './client.js';
import { converse } from './conversations.js';

const withClient = clientFor(test);

test(
  'the session of a running client is held, and cannot be moved or cleared',
  withClient(async (client, home) => {
    const id = await converse(client);
    home.mkdir('.claude-profiles/work');
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '10d' } }]);
    const [release, requests] = [client.api.hold(), client.api.histories.length];
    const running = client.resume(id, '@@wait');
    try {
      await until(
        () => client.api.histories.length > requests,
        () => 'the request',
      );
      const [{ verdict, reason }] = home.json('apply', { days: 11 }).sessions;
      assert.equal([verdict, reason], ['held', 'a running client has it open']);
      home.exits(3, `handoff work ${id}`);
      home.exits(3, 'clear code/app --all --yes');
    } finally {
      release();
      await running;
    }
    assert.equal(home.verdicts([{ id }], { days: 11 }), ['prune']);
  }),
);

test.run();
