// Whatever sessionctl moves, Codex resumes afterwards with all of its history.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CODEX } from '../support/codex.js';
import { CLI, inHome } from '../support/home.js';
import { inTerminal, until } from '../support/tmux.js';
import { Codex, codexFor, PINNED } from './codex.js';

const withCodex = codexFor(test);

const policyOf = (rule) => ({ agents: ['codex'], rules: [{ name: 'old', match: { olderThan: '30d' }, ...rule }] });
const PACK = policyOf({ action: 'archive', compress: true });
const PRUNE = policyOf({ action: 'prune' });
const apply = (home) => home.ok('apply --allow-over-limit', { days: 40 });
const filesOf = (home) => home.snapshot(`${CODEX}/sessions`, `${CODEX}/archived_sessions`);

for (const [what, policy] of Object.entries({ packed: PACK, pruned: PRUNE })) {
  test(
    `a ${what} thread comes back with its bytes, its subagent, its name and its history`,
    withCodex(async (codex, home) => {
      const id = await codex.serve(async (server) => {
        const thread = await server.start('SPAWN: look around');
        await server.say(thread, 'two');
        await server.call('thread/name/set', { threadId: thread, name: 'Garden' });
        return thread;
      });
      const before = filesOf(home);
      assert.is(Object.keys(before).length, 2);
      home.policy(policy);
      apply(home);
      assert.equal(codex.rollouts(), []);
      assert.equal(await codex.serve((server) => server.listed()), {});
      assert.is(home.json(['find', 'Garden'])[0].id, id);
      home.ok(`restore ${id}`);
      assert.equal(filesOf(home), before);
      assert.equal(await codex.serve((server) => server.listed()), { [id]: 'Garden' });
      assert.equal((await codex.resume(id, 'three')).history, ['SPAWN: look around', 'two', 'three']);
    }),
  );
}

test(
  'a pinned thread and an open one stay, and the pin is there after a removal by hand is restored',
  withCodex(async (codex, home) => {
    const [pinned, plain] = await codex.serve(async (server) => [
      await server.start('pinned'),
      await server.start('plain'),
    ]);
    home.policy(PRUNE);
    await codex.serve(async (server) => {
      await server.pin(pinned);
      const open = await server.start('open');
      apply(home);
      assert.equal(
        [pinned, open, plain].map((id) => codex.rollouts(id).length),
        [1, 1, 0],
      );
      assert.not.equal(home.run(`clear ${open} --yes`).code, 0);
      await server.say(open, 'still open');
      assert.equal(codex.api.histories.at(-1), ['open', 'still open']);
    });
    home.ok(`clear ${pinned} --yes`);
    assert.equal(codex.rollouts(pinned), []);
    assert.equal(await codex.serve((server) => server.listed({ sectionId: PINNED })), {});
    home.ok(`restore ${pinned}`);
    assert.equal(Object.keys(await codex.serve((server) => server.listed({ sectionId: PINNED }))), [pinned]);
  }),
);

test(
  'a fork resumes after its base was due to go, and brings its base back from the archive',
  withCodex(async (codex, home) => {
    const { id: base } = await codex.ask('one');
    const fork = await codex.serve((server) => server.fork(base, 'two'));
    home.policy({ ...PRUNE, rules: [{ name: 'base', action: 'prune', match: { id: base } }] });
    apply(home);
    assert.equal((await codex.resume(fork, 'three')).history, ['one', 'two', 'three']);
    home.policy(PACK);
    for (let night = 0; night < 2; night++) apply(home);
    assert.equal(codex.rollouts(), []);
    home.ok(`restore ${fork}`);
    assert.equal((await codex.resume(fork, 'four')).history, ['one', 'two', 'three', 'four']);
  }),
);

test(
  'a reverted thread is packed whole, and resumes without what was taken back',
  withCodex(async (codex, home) => {
    const id = await codex.serve(async (server) => {
      const threadId = await server.start('one');
      await server.call('thread/revert', { threadId, beforeTurnId: await server.say(threadId, 'wrong') });
      await server.say(threadId, 'right');
      return threadId;
    });
    home.policy(PACK);
    apply(home);
    assert.equal(codex.rollouts(), []);
    const prompts = home.json(`show ${id}`).messages.filter(({ role }) => role === 'user');
    assert.equal(
      prompts.map(({ text, abandoned = false }) => [text, abandoned]),
      [
        ['one', false],
        ['wrong', true],
        ['right', false],
      ],
    );
    home.ok(`restore ${id}`);
    assert.equal((await codex.resume(id, 'more')).history, ['one', 'right', 'more']);
  }),
);

test(
  'a thread that Codex has compressed is found, packed, and resumed',
  withCodex(async (codex, home) => {
    const { id } = await codex.ask('PATCH: beds.txt');
    await codex.resume(id, 'RUN: echo radish');
    home.age(`${CODEX}/${codex.rollouts(id)[0]}`, 9);
    await codex.serve(async (server) => {
      await server.call('rollout/compress');
      await until(
        () => codex.rollouts(id).every((path) => path.endsWith('.zst')),
        () => 'it to be compressed',
      );
    });
    home.policy(PACK);
    for (const step of [() => undefined, apply]) {
      step(home);
      for (const words of ['radish', '--edited beds.txt', '--ran radish'])
        assert.is(home.json(`find ${words}`)[0]?.id, id, words);
    }
    home.ok(`restore ${id}`);
    assert.equal((await codex.resume(id, 'three')).history, ['PATCH: beds.txt', 'RUN: echo radish', 'three']);
  }),
);

test(
  'an imported thread and its fork resume on another machine',
  withCodex(async (codex, home) => {
    const { id } = await codex.ask('one');
    const fork = await codex.serve((server) => server.fork(id, 'two'));
    await inHome(async (other) => {
      const theirs = new Codex(other, codex.api);
      await theirs.ask('a thread of its own');
      other.policy({ agents: ['codex'], rules: [] });
      other.ok(`import ${home.dir}`);
      assert.equal((await theirs.resume(fork, 'three')).history, ['one', 'two', 'three']);
      assert.equal((await theirs.resume(id, 'again')).history, ['one', 'again']);
    })();
  }),
);

test(
  'a command that Codex runs pins its own thread',
  withCodex(async (codex, home) => {
    home.policy(PRUNE);
    const { id } = await codex.ask(`RUN: '${process.execPath}' '${CLI}' pin`);
    assert.equal(home.verdicts([{ id }], { days: 40 }), ['retain']);
  }),
);

test(
  'resume unpacks a thread, and Codex opens it in the folder that the project has moved to',
  withCodex(async (codex, home) => {
    const { id } = await codex.ask('one', '-C', home.mkdir('code/old'));
    home.policy(PACK);
    apply(home);
    home.remove('code/old');
    home.ok('relink code/old code/app');
    const options = { columns: 120, cwd: '.', env: { ...codex.env, TERM: 'xterm-256color' } };
    await inTerminal(home, `'${process.execPath}' '${CLI}' resume ${id}`, options, async (terminal) => {
      await terminal.shows(/Reply to one/);
      await terminal.shows(/~\/code\/app/);
    });
  }),
);

test.run();
