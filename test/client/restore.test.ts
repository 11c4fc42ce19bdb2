import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { VAULT } from '../support/home.js';
import { clientFor } from './client.js';
import { assertResumes, converse, forgets, marks } from './conversations.js';

const withClient = clientFor(test);

test(
  'a session that is restored after clear resumes',
  withClient(async (client, home) => {
    const id = await converse(client);
    home.ok('clear code/app --all --yes');
    await forgets(client.resume(id, 'anyone?'));
    home.ok(`restore ${id}`);
    await assertResumes(client, id);
  }),
);

test(
  'a session resumes where it was after a clear, a handoff and a relink were each undone',
  withClient(async (client, home) => {
    const id = await converse(client);
    home.mkdir('.claude-profiles/work');
    home.mkdir('code/shop');
    const said = ['one', 'two'];
    for (const command of ['clear code/app --all --yes', `handoff work ${id}`, 'relink code/app code/shop']) {
      home.ok(command);
      home.ok('undo');
      said.push(command.split(' ')[0]);
      const answer = await client.ask(`MARK-${said.at(-1)}`, { flags: ['--continue'] });
      assert.equal(answer, { id, history: marks(...said) });
    }
  }),
);

for (const [action, way, compress] of [
  ['archive', 'restore', true],
  ['archive', 'undo', true],
  ['archive', 'restore'],
  ['prune', 'undo'],
]) {
  test(
    `a session that a rule took by ${action}${compress ? ', packed,' : ''} resumes after ${way}`,
    withClient(async (client, home) => {
      const id = await converse(client);
      home.policy([{ name: 'old', action, compress, match: { olderThan: '10d' } }]);
      home.ok('apply', { days: 11 });
      assert.is(Object.keys(home.snapshot(VAULT)).join().includes(`${id}.tar.br`), compress === true);
      await forgets(client.resume(id, 'anyone?'));
      home.ok(way === 'undo' ? 'undo' : `restore ${id}`, { days: 11 });
      await assertResumes(client, id);
    }),
  );
}

test.run();
