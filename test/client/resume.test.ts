import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { VAULT } from '../support/home.js';
import { installCli } from '../support/tmux.js';
import { cleanUp, letTimePass } from './cleanup.js';
import { clientFor } from './client.js';
import { converse, forgets, marks, safetyCopiesOf, transcriptOf } from './conversations.js';

const withClient = clientFor(test);

/** The client's PATH has only the home's own `claude` and `sessionctl` before the system's programs. */
async function assertResumed(client, id, options) {
  const answer = await client.askThrough(`sessionctl resume ${id.slice(0, 8)} --`, 'MARK-last', options);
  assert.equal(answer, { id, history: marks('one', 'two', 'last') });
}

for (const [from, to] of [
  ['work', 'default'],
  ['default', 'work'],
]) {
  test(
    `resume continues a session of the profile ${from} from a shell of ${to}`,
    withClient(async (client, home) => {
      installCli(home);
      home.mkdir('.claude-profiles/work');
      await assertResumed(client, await converse(client, { profile: from }), { profile: to });
    }),
  );
}

for (const [place, rule] of [
  ['a packed archive', { action: 'archive', compress: true }],
  ['the trash', { action: 'prune' }],
]) {
  test(
    `resume continues a session from ${place}`,
    withClient(async (client, home) => {
      installCli(home);
      const id = await converse(client);
      home.policy([{ name: 'old', ...rule, match: { olderThan: '10d' } }]);
      home.ok('apply', { days: 11 });
      assert.is(Object.keys(home.snapshot(VAULT)).join().includes(`${id}.tar.br`), rule.compress === true);
      await forgets(client.resume(id, 'anyone?'));
      await assertResumed(client, id);
    }),
  );
}

test(
  'a session that was resumed from a pack is packed again with its new turns, and follows a relink',
  withClient(async (client, home) => {
    installCli(home);
    const id = await converse(client);
    home.policy([{ name: 'old', action: 'archive', compress: true, match: { olderThan: '12h' } }]);
    // The client runs today, and a clock that goes back by over two days would prolong the hold.
    home.ok('apply', { days: 1 });
    assert.match(Object.keys(home.snapshot(VAULT)).join(), `${id}.tar.br`);
    await client.askThrough(`sessionctl resume ${id} --`, 'MARK-three');
    home.ok('apply', { days: 30 });
    assert.match(Object.keys(home.snapshot(VAULT)).join(), `${id}.tar.br`);
    home.remove('code/app');
    home.ok(['relink', home.path('code/app'), home.mkdir('code/new')]);
    const answer = await client.askThrough('sessionctl resume --grep MARK-three --', 'MARK-last');
    assert.equal(answer, { id, history: marks('one', 'two', 'three', 'last') });
  }),
);

test(
  "a pinned session outlives the client's cleanup and a prune rule",
  withClient(async (client, home) => {
    installCli(home);
    const id = await converse(client);
    const transcript = transcriptOf(home, id);
    home.ok(`pin ${id}`);
    letTimePass(home, 40);
    await cleanUp(client, home, [transcript]);
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '10d' } }]);
    home.ok('apply', { days: 50 });
    assert.equal(
      home.json('sessions -A -a').map((it) => it.id),
      [id],
    );
    await assertResumed(client, id);
  }),
);

test(
  '"! sessionctl pin" pins the session that it is typed in',
  withClient(async (client, home) => {
    installCli(home);
    const id = await converse(client);
    await client.ask('a newer session');
    await client.interactive(['--resume', id], 'code/app', async (terminal) => {
      await terminal.shows(/ECHO-two/);
      terminal.type('!');
      await terminal.shows(/^!/m);
      terminal.type('sessionctl pin');
      await terminal.shows(/sessionctl pin/);
      terminal.press('Enter');
      await terminal.shows(new RegExp(`Pinned ${id.slice(0, 8)}`));
    });
    assert.equal(
      home.json('pin --list').map((it) => it.id),
      [id],
    );
    assert.is(safetyCopiesOf(home, `${id}.jsonl`).length, 1);
  }),
);

test(
  'a client that resume started is suspended and quit from the keyboard as ever',
  withClient(async (client, home) => {
    installCli(home);
    const id = await converse(client);
    const atShell = async (terminal) => {
      terminal.press(`sessionctl resume ${id}`, 'Enter');
      await terminal.shows(/ECHO-two/);
      terminal.press('C-z');
      await terminal.shows(/Stopped/);
      terminal.press('clear; fg; echo "ended $?"', 'Enter');
      await terminal.shows(/❯/);
      await terminal.send('MARK-last');
      await terminal.shows(/ECHO-last/);
      terminal.press('C-c', 'C-c', 'C-c');
      await terminal.shows(/ended 0/);
      // A shell that is hung up on writes its history while the home is being removed.
      terminal.press('exit', 'Enter');
      await terminal.exitCode();
    };
    await client.interactive(['--norc', '--noprofile', '-i'], 'code/app', atShell, '/bin/bash');
  }),
);

test.run();
