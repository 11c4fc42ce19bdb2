import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { rowsOf, shell, storesOf } from '../cli/machines/support.js';
import { Home } from '../support/home.js';
import { clientFor } from './client.js';
import { assertResumes, converse, marks } from './conversations.js';

const withClient = clientFor(test);
const PIPE = 'ssh old sessionctl bundle - --all | sessionctl import -';

test(
  'after one pipe into a home of another name, the client continues a plain, a packed and a forked session',
  withClient(async (first, root) => {
    const [old, home] = ['pat', 'patricia'].map((name) => new Home(root.mkdir(name)));
    const [before, client] = [old, home].map((it) => new first.constructor(first.program, it, first.api));
    const packed = await converse(before);
    old.policy({ builtinCleanup: 'leave', rules: [{ name: 'all', action: 'archive', compress: true }] });
    old.ok('apply', { days: 1 });
    const plain = await converse(before);
    const { id: fork } = await before.ask('MARK-fork', { flags: ['--resume', plain, '--fork-session'] });
    old.ok(`pin ${plain}`);
    assert.is(rowsOf(old).find(({ id }) => id === packed).standing, 'archived');

    home.mkdir('code/app');
    shell(home, PIPE, old);
    const imported = storesOf(home);
    assert.match(shell(home, PIPE, old), 'nothing to import');
    assert.equal(storesOf(home), imported);
    old.remove('.');

    assert.equal(
      home
        .json('find MARK-two')
        .map(({ id }) => id)
        .sort(),
      [plain, packed, fork].sort(),
    );
    home.policy([{ name: 'all', action: 'prune', match: { olderThan: '1d' } }]);
    assert.equal(home.verdicts([{ id: plain }, { id: fork }], { days: 30 }), ['retain', 'prune']);

    assert.equal(await client.ask('MARK-last', { flags: ['--continue'] }), {
      id: fork,
      history: marks('one', 'two', 'fork', 'last'),
    });
    await assertResumes(client, plain);
    const command = home.ok(`resume ${packed} --print`).trim();
    assert.equal(await client.askThrough(command, 'MARK-last'), { id: packed, history: marks('one', 'two', 'last') });
  }),
);

test.run();
