import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import { dir } from 'tmp-promise';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { until } from '../commands/tmux.js';
import { inHome } from '../support/home.js';
import { Client, installClient } from './client.js';
import { MockApi } from './mock-api.js';

const api = new MockApi();
let installation;
let program;

test.before(async () => {
  installation = await dir({ unsafeCleanup: true });
  program = installClient(installation.path);
  await api.start();
});

test.after(async () => {
  api.stop();
  await installation.cleanup();
});

const withClient = (body) => inHome((home) => body(new Client(program, home, api), home));
/** What the model is sent with the last of these prompts, in a session that `converse` began. */
const marks = (...words) =>
  words
    .flatMap((word) => [`MARK-${word}`, `ECHO-${word}`])
    .slice(0, -1)
    .toSpliced(1, 0, 'TOOL-output');
const transcriptOf = (home, id) => home.json('sessions -A -a').find((it) => it.id === id).path;

/** A session of two turns, with a side folder. */
async function converse(client, options) {
  const { id } = await client.ask('MARK-one @@big', options);
  await client.resume(id, 'MARK-two', options);
  return id;
}

async function assertResumes(client, id, options) {
  assert.equal(await client.resume(id, 'MARK-last', options), { id, history: marks('one', 'two', 'last') });
}

const forgets = (promise) =>
  promise.then(
    () => assert.unreachable('the client still finds the session'),
    (error) => assert.match(error.message, 'No conversation found'),
  );

/** Makes every file of the default profile look that many days old, so that the client's cleanup is due too. */
function letTimePass(home, days) {
  for (const path of Object.keys(home.snapshot('.claude'))) home.age(path, days);
}

/** Keeps a client waiting for its reply until its cleanup has deleted the paths. */
async function cleanUp(client, home, doomed, cwd) {
  const release = api.hold();
  const running = client.ask('@@wait', { cwd });
  try {
    const isDone = () => !doomed.some(home.exists) && home.exists('.claude/.last-cleanup');
    await until(isDone, () => `the cleanup to delete ${doomed}`);
  } finally {
    release();
    await running;
  }
}

test(
  'a session that is handed off and handed back resumes with its history, by the commands as printed',
  withClient(async (client, home) => {
    const [cwd, profile] = ["code/it's café", 'my work'];
    const id = await converse(client, { cwd });
    home.mkdir(`.claude-profiles/${profile}`);
    const printed = (args) =>
      home
        .ok(args, { cwd })
        .split('\n')
        .find((line) => line.includes('--resume'));

    const there = printed(['handoff', profile]);
    await forgets(client.resume(id, 'anyone?', { cwd }));
    assert.equal(await client.askThrough(there, 'MARK-there'), { id, history: marks('one', 'two', 'there') });

    const back = printed(['handoff', 'default', '-s', profile]);
    const answer = await client.askThrough(back, 'MARK-back', { profile });
    assert.equal(answer, { id, history: marks('one', 'two', 'there', 'back') });
    assert.equal(
      home.json('sessions -A -a').map((it) => [it.profile, it.turns]),
      [['default', 4]],
    );
  }),
);

test(
  'files are rewound after a handoff',
  withClient(async (client, home) => {
    api.notes = home.path('code/app/notes.txt');
    const { id } = await client.ask('MARK-one @@write');
    assert.ok(home.exists(api.notes));
    const records = home
      .read(transcriptOf(home, id))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    home.mkdir('.claude-profiles/work');
    home.ok(`handoff work ${id}`);
    const { uuid } = records.find(({ type }) => type === 'user');
    await client.run(['-p', '--resume', id, '--rewind-files', uuid], { profile: 'work' });
    assert.not(home.exists(api.notes));
  }),
);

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
      terminal.type('/exit');
      await terminal.shows(/\/exit/);
      terminal.press('Enter');
      await terminal.exitCode();
    });
    renameSync(home.path('code/app'), home.path('code/shop'));
    home.ok('relink code/app code/shop');
    await client.interactive(['--resume'], 'code/shop', async (terminal) => {
      await terminal.shows(/Garden plans/);
      terminal.press('Enter');
      await terminal.shows(/MARK-one[^]*Mock reply/);
      terminal.type('/exit');
      await terminal.shows(/\/exit/);
      terminal.press('Enter');
      assert.is(await terminal.exitCode(), 0);
    });
  }),
);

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

test(
  'a copy that a rule made resumes in the backup, after the original is deleted for good',
  withClient(async (client, home) => {
    const id = await converse(client);
    home.mkdir('.claude-profiles/backup');
    home.policy([{ name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' }]);
    home.ok('apply', { days: 1 });
    home.ok('clear code/app --profile default --all --yes --permanent');
    await forgets(client.resume(id, 'anyone?'));
    await assertResumes(client, id, { profile: 'backup' });
  }),
);

for (const [action, way] of [
  ['archive', 'restore'],
  ['prune', 'undo'],
]) {
  test(
    `a session that a rule took by ${action} resumes after ${way}`,
    withClient(async (client, home) => {
      const id = await converse(client);
      home.policy([{ name: 'old', action, match: { olderThan: '10d' } }]);
      home.ok('apply', { days: 11 });
      await forgets(client.resume(id, 'anyone?'));
      home.ok(way === 'undo' ? 'undo' : `restore ${id}`, { days: 11 });
      await assertResumes(client, id);
    }),
  );
}

test(
  'the session of a running client is held, and cannot be moved or cleared',
  withClient(async (client, home) => {
    const id = await converse(client);
    home.mkdir('.claude-profiles/work');
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '10d' } }]);
    const [release, requests] = [api.hold(), api.histories.length];
    const running = client.resume(id, '@@wait');
    try {
      await until(
        () => api.histories.length > requests,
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

test(
  "the client's cleanup deletes an old session that nothing protects",
  withClient(async (client, home) => {
    const id = await converse(client);
    letTimePass(home, 40);
    await cleanUp(client, home, [transcriptOf(home, id)], 'code/other');
    await forgets(client.resume(id, 'anyone?'));
  }),
);

test(
  "a retained session outlives the cleanup, even when one project's settings say 1 day",
  withClient(async (client, home) => {
    const id = await converse(client);
    const { id: other } = await client.ask('unprotected', { cwd: 'code/scratch' });
    home.policy([{ name: 'app', action: 'retain', match: { project: '~/code/app' } }]);
    home.ok('apply');
    const paths = [id, other].map((it) => transcriptOf(home, it));
    const ownFiles = () => Object.entries(home.snapshot('.claude')).filter(([path]) => path.includes(id));
    const before = ownFiles();

    letTimePass(home, 40);
    if (home.exists('.claude/.last-cleanup')) home.remove('.claude/.last-cleanup');
    await cleanUp(client, home, [], 'code/other');
    assert.equal(paths.map(home.exists), [true, true]);

    letTimePass(home, 5);
    home.write('code/hasty/.claude/settings.json', '{ "cleanupPeriodDays": 1 }');
    await cleanUp(client, home, paths, 'code/hasty');
    assert.match(home.ok('apply'), 'vanished');
    home.ok('restore --vanished');
    assert.equal(ownFiles(), before);
    await assertResumes(client, id);
  }),
);

test.run();
