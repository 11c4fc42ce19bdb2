// What Codex does that a deletion or a move rests on. A new release of Codex that fails here needs a look at the code.
import { renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { keepStill, openThreads } from '../../src/agents/codex/locks.js';
import { pinnedThreads } from '../../src/agents/codex/pins.js';
import { rollouts } from '../../src/agents/codex/transcript/index.js';
import { CODEX } from '../support/codex.js';
import { codexFor } from './codex.js';

const withCodex = codexFor(test);

const refusalOf = (call) =>
  call.then(
    () => 'none',
    ({ message }) => message,
  );
const deleting = (codex, threadId) => refusalOf(codex.serve((server) => server.call('thread/delete', { threadId })));

test(
  'an open thread has a lock file and shows its pin, and another server does not delete it',
  withCodex(async (codex, home) => {
    const open = () => openThreads([home.path(CODEX)]).map(({ sessionId }) => sessionId);
    await codex.serve(async (server) => {
      const id = await server.start('one');
      await server.pin(id);
      assert.equal(open(), [id]);
      assert.equal([...pinnedThreads(home.path(CODEX), { home: home.dir, variables: {} }).pinned], [id]);
      assert.match(await deleting(codex, id), 'active writer');
      assert.is(codex.rollouts(id).length, 1);
    });
    assert.equal(open(), []);
  }),
);

test(
  'a resume waits while the lock for a move is held',
  withCodex(async (codex, home) => {
    const { id } = await codex.ask('one');
    await codex.serve(async (server) => {
      const release = keepStill(home.path(CODEX));
      const resuming = server.call('thread/resume', { threadId: id });
      const first = await Promise.race([resuming, sleep(3000, 'waited')]);
      release();
      assert.equal([first, (await resuming).thread.id], ['waited', id]);
    });
  }),
);

test(
  "deleting a thread whose file is gone still deletes its subagent's file",
  withCodex(async (codex, home) => {
    const { id } = await codex.ask('SPAWN: look around');
    home.remove(`${CODEX}/${codex.rollouts(id)[0]}`);
    assert.is(codex.rollouts().length, 1);
    assert.is(await deleting(codex, id), 'none');
    assert.equal(codex.rollouts(), []);
  }),
);

test(
  "a fork does not resume without its base's file, and deleting that base leaves the fork's file",
  withCodex(async (codex, home) => {
    const { id: base } = await codex.ask('one');
    const fork = await codex.serve((server) => server.fork(base, 'two'));
    renameSync(home.path(CODEX, codex.rollouts(base)[0]), home.path('away'));
    assert.not.equal(await refusalOf(codex.resume(fork, 'three')), 'none');
    await deleting(codex, base);
    assert.is(codex.rollouts(fork).length, 1);
  }),
);

test(
  'a migrated rollout has the messages that it had',
  withCodex(async (codex, home) => {
    const id = await codex.serve((server) => server.start('RUN: echo one', { historyMode: 'legacy' }));
    const path = home.path(CODEX, codex.rollouts(id)[0]);
    const now = () => ({
      text: home.read(path),
      messages: [...rollouts.contentsOf({ path, size: Infinity }).messages].sort(),
    });
    const before = now();
    await codex.run(['migrate-rollouts', '--apply']);
    assert.not.equal(now().text, before.text);
    assert.equal(now().messages, before.messages);
  }),
);

test.run();
