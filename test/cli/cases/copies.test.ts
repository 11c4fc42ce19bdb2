// One id in several places.
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT, STATE, TRASH, VAULT } from '../../support/home.js';
import { standInClient } from '../../support/stand-in-client.js';
import { json } from '../commands/outputs.js';
import { findingsOf, flipBit, PACK, packed, placesOf, policy } from '../packs/support.js';

const promptsOf = (home, args) =>
  json(home, `show ${args}`).messages.flatMap(({ role, text }) => (role === 'user' ? text : []));
const listed = (home, flags = '') =>
  json(home, `sessions --all-profiles -d code/app${flags}`).map(({ standing, copy }) => [standing, copy]);
const runsIn = (home) => fs.readdirSync(home.path(STATE, 'audit')).length;
const BACKUP = { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' };

test(
  'new work with a name under a packed id is found, shown, resumed and retained',
  inHome((home) => {
    const started = standInClient(home);
    const { id, path, pack } = packed(home, { age: 200, prompts: ['long ago'], entrypoint: 'sdk-cli' });
    home.session({ id, age: 100, prompts: ['the heron'], name: 'Birds' });
    home.policy(fs.readFileSync(`${ROOT}/presets/tidy.yaml`, 'utf8'));
    assert.equal(listed(home), [
      ['present', 1],
      ['archived', 2],
    ]);
    assert.equal(listed(home, ' -g heron'), [['present', 1]]);
    assert.equal([promptsOf(home, 'birds'), promptsOf(home, `${id} --copy 2`)], [['the heron'], ['long ago']]);
    assert.match(home.exits(0, 'resume birds').stderr, `show ${id.slice(0, 8)} --copy 2`);
    assert.equal([started().args, home.exists(pack)], [['--resume', id], true]);

    assert.equal(home.verdicts([{ id }]), ['retain']);
    home.ok('apply', { days: 400 });
    assert.match(home.read(path), 'the heron');
    assert.equal(promptsOf(home, `${id} --copy 2`), ['long ago']);
  }),
);

const PRUNE_UNNAMED = [
  { name: 'named', action: 'retain', match: { named: true } },
  { name: 'old', action: 'prune', match: [{ olderThan: '30d' }, { olderThan: '30d', archived: true }] },
];
for (const project of ['code/app', 'code/other']) {
  for (const [what, inVault, inProfile, verdict] of [
    ['a name in the profile', {}, { name: 'Kept' }, 'retain'],
    ['a name in the archive', { name: 'Kept' }, {}, 'retain'],
    ['a fresh message in the profile', {}, { age: 3 }, 'keep'],
    ['a fresh message in the archive', { age: 6 }, {}, 'keep'],
    ['nothing', {}, {}, 'prune'],
  ]) {
    test(
      `${what} counts for both, with the transcript in ${project}`,
      inHome((home) => {
        const { id } = packed(home, { age: 100, prompts: ['first'], ...inVault });
        home.session({ id, project, age: 100, prompts: ['second'], ...inProfile });
        policy(home, ...PRUNE_UNNAMED);
        const verdicts = home.json('apply --dry-run').sessions.map((it) => it.verdict);
        assert.equal([...new Set(verdicts)], [verdict]);
      }),
    );
  }
}

test(
  'no advice offers to discard the newest work',
  inHome((home) => {
    const { id, path } = home.session({ age: 9, turns: 3 });
    home.ok(`pin ${id}`);
    home.remove(path);
    home.session({ id, prompts: ['newest'] });
    for (const command of [`restore ${id}`, 'restore --vanished', 'doctor', 'apply --dry-run', `resume ${id} --print`])
      assert.not.match(home.run(command).output, '--force', command);
    assert.match(home.exits(3, `restore ${id}`).stdout, '--copy 2');
    assert.match(home.read(path), 'newest');
  }),
);

test(
  'show and resume take the trash when it has more than the backup',
  inHome((home) => {
    const started = standInClient(home);
    const session = home.session();
    home.mkdir('.claude-profiles/backup');
    policy(home, BACKUP);
    home.ok('apply');
    home.resume(session, 'second');
    home.ok(`clear -s ${session.id} -p default --yes`);
    assert.is(json(home, `show ${session.id}`).source, 'trash');
    assert.equal(promptsOf(home, session.id), ['prompt 1', 'second']);
    home.ok(`resume ${session.id}`);
    assert.is(started().configDir, 'unset');
    assert.match(home.read(session.path), 'second');
  }),
);

const CONFLICTS = [
  '.sync-conflict-20300101-120000-ABCDEFG.jsonl',
  " (Pat's laptop.local conflicted copy 2030-01-01).jsonl",
  ' 2.jsonl',
];
for (const ending of CONFLICTS) {
  test(
    `a whole ID${ending} beside a cut transcript is found, reported and restored, and no rule removes it`,
    inHome((home) => {
      const { id, path, side } = home.session({ age: 100, prompts: ['one', 'the heron'] });
      const whole = home.read(path);
      home.write(side + ending, whole, 100);
      home.session({ id, age: 100, prompts: ['one'] });
      assert.equal(listed(home, ' -g heron'), [['conflict', undefined]]);
      assert.equal(findingsOf(home, 'unknown-layout'), []);
      assert.match(findingsOf(home, 'diverged-copies')[0].message, /conflict copy/);

      home.ok(`restore ${id}`);
      assert.equal([home.read(path), findingsOf(home, 'diverged-copies')], [whole, []]);
      policy(home, { name: 'all', action: 'prune', permanent: true, match: { olderThan: '1d' } });
      assert.match(home.ok('apply', { days: 30 }), id + ending);
      assert.equal([home.exists(path), home.read(side + ending)], [false, whole]);
    }),
  );
}

test(
  'the prune limit is as without a conflict copy',
  inHome((home) => {
    const [{ side, path }] = Array.from({ length: 30 }, () => home.session({ age: 20 }));
    policy(home, { name: 'old', action: 'prune', match: { olderThan: '30d' } });
    home.ok('apply');
    home.write(`${side} 2.jsonl`, home.read(path), 20);
    assert.is(home.json('apply', { days: 15 }).actions.filter(({ type }) => type === 'prune').length, 30);
  }),
);

for (const ending of [' (conflicted copy).tar.br', '.tar.sync-conflict-20300101-120000-ABCDEFG.br']) {
  test(
    `ID${ending} in the vault is named by a deletion for good, and can be restored`,
    inHome((home) => {
      const { id, pack, before } = packed(home, { prompts: ['the heron'] });
      const conflict = `${dirname(pack)}/${id}${ending}`;
      fs.copyFileSync(pack, conflict);
      assert.match(home.ok(`clear ${id} --permanent --yes`).replace(/\s+/g, ' '), id + ending);
      assert.equal([home.exists(pack), home.exists(conflict)], [false, true]);
      assert.equal(listed(home, ' -g heron'), [['conflict', undefined]]);
      home.ok(`restore ${id}`);
      assert.equal(Object.keys(home.snapshot('.claude')).length, Object.keys(before).length);
    }),
  );
}

for (const [form, rule] of [
  ['in its profile', undefined],
  ['archived', { name: 'old', action: 'archive', match: { project: '~/code/old' } }],
]) {
  test(
    `relink of a session that is ${form} onto a folder that has its id packed, with other work, hides neither`,
    inHome((home) => {
      const { id, path } = packed(home, { age: 20, prompts: ['packed'] });
      home.session({ id, project: 'code/old', age: 10, prompts: ['moved'] });
      if (rule) {
        policy(home, rule);
        home.ok('apply');
      }
      home.ok('relink code/old code/app');
      assert.equal(
        listed(home).map(([, copy]) => copy),
        [1, 2],
      );
      if (rule) home.ok(`restore ${id} --copy 1`);
      assert.match(home.read(path), 'moved');
      home.ok(`restore ${id} --copy 2 --force`);
      assert.match(home.read(path), 'packed');
      home.ok(`restore ${id} --copy 2 --force`);
      assert.match(home.read(path), 'moved');
    }),
  );
}

test(
  'a damaged pack comes after a readable copy that has all it had, and before one that has less',
  inHome((home) => {
    const started = standInClient(home);
    const session = home.session({ age: 10, turns: 2 });
    const { id, path } = session;
    const whole = home.read(path);
    home.mkdir('.claude-profiles/backup');
    policy(home, BACKUP, { ...PACK, match: { ...PACK.match, profile: 'default' } });
    home.ok('apply');
    flipBit(placesOf(home, session).pack, 40);
    assert.is(json(home, `show ${id}`).profile, 'backup');

    home.remove(session.in('backup'));
    home.remove(`${VAULT}/backup`);
    home.write(session.in('backup'), whole.split('\n').slice(0, 2).join('\n') + '\n');
    assert.match(home.exits(1, `show ${id}`).stderr, /damaged[^]*--copy 2/);

    home.write(session.in('backup'), whole);
    home.ok(`resume ${id}`);
    assert.equal([started().configDir, home.read(path)], ['unset', whole]);
    assert.is(json(home, `show ${id}`).source, 'profile');
  }),
);

for (const profile of ['default', 'backup']) {
  test(
    `resume of a session that was packed in ${profile} and is in the trash is one run, wholly undone`,
    inHome((home) => {
      standInClient(home);
      const { id, path } = home.session({ age: 10, files: { 'SIDE/tool-results/a.txt': 'result' } });
      const whole = home.snapshot('.claude/projects');
      home.mkdir('.claude-profiles/backup');
      policy(home, { ...BACKUP, match: { turns: { min: profile === 'backup' ? 1 : 9 } } });
      home.ok('apply');
      if (profile === 'backup') home.remove(dirname(path));
      policy(home, { ...PACK, match: { ...PACK.match, profile } });
      home.ok('apply');
      home.ok(`clear -s ${id} --yes`);
      const stores = () => home.snapshot('.claude', '.claude-profiles', VAULT, TRASH);
      const [before, runs] = [stores(), runsIn(home)];

      home.ok(`resume ${id}`);
      assert.equal([home.snapshot('.claude/projects'), runsIn(home)], [whole, runs + 1]);
      home.ok('undo');
      assert.equal(stores(), before);
    }),
  );
}

test(
  'pin of a session in the trash restores and protects it in one run, wholly undone',
  inHome((home) => {
    const { id, path } = home.session({ files: { 'SIDE/tool-results/a.txt': 'result' } });
    home.ok(`clear -s ${id} --yes`);
    const runs = runsIn(home);
    home.ok(`pin ${id}`);
    assert.equal([runsIn(home), home.json('pin --list')[0].inVault], [runs + 1, true]);
    assert.is(home.json('apply --dry-run').actions.filter(({ type }) => type === 'protect').length, 0);
    home.ok('undo');
    assert.equal([home.exists(path), home.json('pin --list'), json(home, `show ${id}`).source], [false, [], 'trash']);
  }),
);

test(
  'advice about one of two ids that start alike works',
  inHome((home) => {
    const ids = ['1', '2', '3'].map((digit) => `aaaaaaaa-bb${digit}b-4000-8000-000000000000`);
    const [cut, , trashed] = ids.map((id) => home.session({ id, turns: 2 }));
    home.ok(`clear -s ${trashed.id} --yes`);
    home.policy([{ name: 'these', action: 'retain', match: { id: ids } }]);
    home.ok('apply');
    fs.truncateSync(cut.path, home.read(cut.path).indexOf('\n') + 1);
    const commandsIn = (output) => [...output.replace(/\s+/g, ' ').matchAll(/sessionctl (restore aaaaaaaa[\w -]*)/g)];
    assert.match(home.ok('log'), 'aaaaaaaa-bb3 ');
    assert.is(commandsIn(home.run('doctor').output)[0][1], 'restore aaaaaaaa-bb1 --accept-loss');
    const advice = home.run('apply --dry-run').output;
    assert.match(advice, 'restore aaaaaaaa-bb3');
    home.ok('restore aaaaaaaa-bb1 --accept-loss');
    home.ok('restore aaaaaaaa-bb3');
  }),
);

test.run();
