import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clientFor } from './client.js';
import { assertResumes, converse, forgets, marks, recordsOf } from './conversations.js';

const withClient = clientFor(test);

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
    client.api.notes = home.path('code/app/notes.txt');
    const { id } = await client.ask('MARK-one @@write');
    assert.ok(home.exists(client.api.notes));
    const records = recordsOf(home, id);
    home.mkdir('.claude-profiles/work');
    home.ok(`handoff work ${id}`);
    const { uuid } = records.find(({ type }) => type === 'user');
    await client.run(['-p', '--resume', id, '--rewind-files', uuid], { profile: 'work' });
    assert.not(home.exists(client.api.notes));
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

test.run();
