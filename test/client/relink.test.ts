import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clientFor } from './client.js';
import { converse, marks } from './conversations.js';

const withClient = clientFor(test);

test(
  'after a relink, --continue finds the session in the new folder',
  withClient(async (client, home) => {
    const id = await converse(client);
    renameSync(home.path('code/app'), home.path('code/shop'));
    home.ok('relink code/app code/shop');
    const answer = await client.ask('MARK-last', { cwd: 'code/shop', flags: ['--continue'] });
    assert.equal(answer, { id, history: marks('one', 'two', 'last') });
    assert.equal(
      home.json('sessions -a').map((it) => [basename(it.project), it.directory]),
      [['shop', 'present']],
    );
  }),
);

test(
  "after a relink, the client's picker lists the session in the new folder",
  withClient(async (client, home) => {
    await client.interactive(['--name', 'Garden plans', 'MARK-one'], 'code/app', async (terminal) => {
      await terminal.shows(/Mock reply/);
      await terminal.exit();
    });
    renameSync(home.path('code/app'), home.path('code/shop'));
    home.ok('relink code/app code/shop');
    await client.interactive(['--resume'], 'code/shop', async (terminal) => {
      await terminal.shows(/Garden plans/);
      terminal.press('Enter');
      await terminal.shows(/MARK-one[^]*Mock reply/);
      await terminal.exit();
    });
  }),
);

test.run();
