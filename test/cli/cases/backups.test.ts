// Handoff rules, the backups that they make, and disks that come and go.
import { readdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { uuidOf } from '../../support/transcripts.js';

const OLD = { name: 'old', action: 'prune', match: { olderThan: '30d' } };
const COPY = { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' };
const profiles = { backup: '~/.claude-profiles/backup' };

test(
  "a backup's copies survive a general prune rule, also once the copy rule is gone",
  inHome((home) => {
    const session = home.session({ age: 40, files: { 'file-history/ID/v1': 'before the edit' } });
    const text = home.read(session.path);
    home.policy({ profiles, rules: [COPY, OLD] });
    home.ok('apply');
    assert.not(home.exists(session.path));
    assert.is(home.read(session.in('backup')), text);
    assert.is(home.read(`.claude-profiles/backup/file-history/${session.id}/v1`), 'before the edit');
    assert.equal(home.json('apply').actions, []);

    const before = home.snapshot();
    home.policy([OLD]);
    assert.equal(home.json('apply').actions, []);
    assert.equal(home.snapshot(), before);
  }),
);

test(
  "a handoff is refused when the backup's projects folder is a link to the source's",
  inHome((home) => {
    const session = home.session({ age: 40 });
    home.symlink('.claude/projects', '.claude-profiles/backup/projects');
    for (const rules of [[COPY, OLD], [{ ...COPY, mode: 'move' }]]) {
      home.policy(rules);
      assert.match(home.exits(3, 'apply').stdout, 'refuses to hand off 1 session');
      assert.ok(home.exists(session.path));
    }
  }),
);

test(
  "a link to the source's project folder is no copy of what is in it",
  inHome((home) => {
    const session = home.session({ age: 40 });
    home.symlink(dirname(session.path), dirname(session.in('backup')));
    const backedUp = { ...OLD, match: { backedUpIn: 'backup' }, permanent: true };
    for (const rules of [[backedUp], [COPY, OLD], [{ ...COPY, mode: 'move' }]]) {
      home.policy(rules);
      home.ok('apply');
      assert.ok(home.exists(session.path));
    }
  }),
);

test(
  'while the backup is unplugged nothing is written there, and what waits for a copy stays',
  inHome((home) => {
    home.session({ project: 'code/work', age: 5 });
    home.mkdir('disk/backup');
    const rules = [{ ...COPY, match: { project: '~/code/work' } }, OLD, { name: 't', action: 'sweep', what: 'traces' }];
    home.policy({ profiles: { backup: '~/disk/backup' }, rules });
    home.ok('apply');

    renameSync(home.path('disk/backup'), home.path('unplugged'));
    home.mkdir('disk/backup');
    const [waiting, other] = [home.session({ project: 'code/work', age: 40 }), home.session({ age: 40 })];
    const trace = home.write(`.claude/file-history/${uuidOf('perhaps on the disk')}/v1`, 'x', 50);
    const { notices, sessions } = home.json('apply');
    assert.equal(readdirSync(home.path('disk/backup')), []);
    assert.equal([waiting.path, other.path, trace].map(home.exists), [true, false, true]);
    assert.equal(
      notices.map(({ kind }) => kind),
      ['offline', 'waiting'],
    );
    assert.not(sessions.some(({ standing }) => standing === 'vanished'));

    renameSync(home.path('unplugged'), home.path('disk/backup'));
    assert.equal(home.json('apply').notices, []);
    assert.equal([waiting.path, trace].map(home.exists), [false, false]);
    assert.ok(home.exists(waiting.path.replace('.claude', 'disk/backup')));
  }),
);

test(
  'copies that have parted ways both stay, and the run says so',
  inHome((home) => {
    const source = home.session({ age: 40, prompts: ['a', 'b', 'c', 'd'] });
    home.session({ id: source.id, profile: 'backup', age: 40, prompts: ['a', 'other'] });
    const before = home.snapshot('.claude/projects', '.claude-profiles/backup/projects');
    home.policy([COPY, OLD]);
    assert.match(home.ok('apply'), 'keeps both sides of 1 session');
    assert.equal(home.snapshot('.claude/projects', '.claude-profiles/backup/projects'), before);
  }),
);

test.run();
