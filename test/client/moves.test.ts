// The client files a session under another project when it changes its folder or leaves a worktree.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { until } from '../support/tmux.js';
import { folderOf } from '../support/transcripts.js';
import { clientFor } from './client.js';
import { assertResumes, converse, safetyCopiesOf, transcriptOf } from './conversations.js';

const withClient = clientFor(test);

const retain = (project) => ({ name: 'keep', action: 'retain', match: { project } });
const prune = (match) => ({ name: 'old', action: 'prune', match: { olderThan: '10d', ...match } });
const listed = (home) => home.json('sessions -A -a').map(({ id, project, directory }) => [id, project, directory]);

function changeFolder(client, id, folder) {
  client.home.mkdir(folder);
  return client.interactive(['--resume', id], 'code/app', async (terminal) => {
    await terminal.shows(/ECHO-two/);
    await terminal.send(`/cd ~/${folder}`);
    await terminal.shows(/Moved to/);
    await terminal.exit();
  });
}

function assertSafetyCopyFollows(home, id, project) {
  assert.not.match(home.ok('apply'), 'vanished');
  assert.equal(listed(home), [[id, home.path(project), 'present']]);
  const copies = safetyCopiesOf(home, `${id}.jsonl`);
  assert.equal(
    copies.map((path) => path.split('/').at(-2)),
    [folderOf(home.path(project))],
  );
  assert.is(statSync(copies[0]).ino, statSync(transcriptOf(home, id)).ino);
}

test(
  'after /cd a session is listed in the new folder, either folder protects it, and a removal must fit both',
  withClient(async (client, home) => {
    const id = await converse(client);
    await changeFolder(client, id, 'code/shop');
    assert.equal(listed(home), [[id, home.path('code/shop'), 'present']]);
    assert.equal(
      home.json('sessions', { cwd: 'code/shop' }).map((it) => [it.id, it.turns]),
      [[id, 2]],
    );

    const verdictBy = (...rules) => {
      home.policy(rules);
      return home.verdicts([{ id }], { days: 11 })[0];
    };
    assert.is(verdictBy(retain('~/code/shop'), prune({ project: '~/code/app' })), 'retain');
    assert.is(verdictBy(retain('~/code/app'), prune({ project: '~/code/shop' })), 'retain');
    assert.is(verdictBy(prune({ project: '~/code/app' })), 'keep');
    assert.is(verdictBy(prune({ project: '~/code/shop' })), 'keep');
    assert.is(verdictBy(prune({ project: '~/code' })), 'prune');
  }),
);

test(
  'the safety copy follows a /cd, and brings the session back in the new folder',
  withClient(async (client, home) => {
    const id = await converse(client);
    home.policy([retain('~/code/app')]);
    home.ok('apply');
    await changeFolder(client, id, 'code/shop');
    assertSafetyCopyFollows(home, id, 'code/shop');

    const before = home.snapshot('.claude/projects');
    home.remove('.claude/projects');
    home.ok('restore --vanished');
    assert.equal(home.snapshot('.claude/projects'), before);
    await assertResumes(client, id, { cwd: 'code/shop' });
  }),
);

test(
  'a session that leaves its worktree is still one session, of the repository, and its safety copy follows',
  withClient(async (client, home) => {
    const git = (...args) => execFileSync('git', args, { cwd: home.mkdir('code/app'), env: home.env, stdio: 'pipe' });
    git('init');
    git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--allow-empty', '-m', 'Start');
    home.policy([retain('~/code/app')]);

    const id = await client.interactive(['--worktree', 'fix', 'MARK-one'], 'code/app', async (terminal) => {
      await terminal.shows(/ECHO-one/);
      await until(
        () => home.json('sessions -A -a').length > 0,
        () => 'the transcript',
      );
      const [{ id }] = home.json('sessions -A -a');
      home.ok('apply');
      assert.match(safetyCopiesOf(home, `${id}.jsonl`).join(), '--claude-worktrees-fix/');
      await terminal.exit();
      return id;
    });
    assert.not(home.exists('code/app/.claude/worktrees/fix'));
    assertSafetyCopyFollows(home, id, 'code/app');

    home.policy([prune({ orphaned: true })]);
    assert.equal(home.verdicts([{ id }], { days: 11 }), ['keep']);
    assert.equal(await client.resume(id, 'MARK-two'), { id, history: ['MARK-one', 'ECHO-one', 'MARK-two'] });
  }),
);

test.run();
