// The checks of a policy and of what it has done: for each, a near miss and a hit.
import { readdirSync, readFileSync, renameSync, truncateSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { COPY, findings, finds, PRUNE, quiet, RETAIN } from '../../doctor/support.js';
import { Home, inHome, POLICY, ROOT, STATE, VAULT } from '../../support/home.js';

const inVault = (home, { path }) => path.replace(home.path('.claude'), home.path(VAULT, 'default'));

for (const policy of ['policies.example.yaml', ...readdirSync(`${ROOT}/presets`).map((name) => `presets/${name}`)]) {
  test(
    `the demo home passes under ${policy}, and has nothing but orphans, traces and its Codex once it is applied`,
    inHome((outer) => {
      outer.ok('demo there');
      const home = new Home(outer.path('there'));
      const expected = ['orphans', 'traces', 'free-space', 'undeclared-profile'];
      home.policy(readFileSync(`${ROOT}/${policy}`, 'utf8'));
      home.ok('apply --allow-over-limit');
      const others = home.json('doctor').findings.filter(({ check }) => !expected.includes(check));
      assert.equal(others, []);
    }),
  );
}

test(
  'vanished',
  inHome((home) => {
    const [kept, other] = [home.session({ name: 'kept' }), home.session()];
    home.policy([{ ...RETAIN, match: { named: true } }]);
    home.ok('apply');
    home.remove(other.path);
    quiet(home, 'vanished');
    home.remove(kept.path);
    assert.equal(finds(home, 'vanished', 'warn', '1 session went missing from default').sessions, [kept.id]);
    home.ok('restore --vanished');
    quiet(home, 'vanished');
  }),
);

test(
  'vault-integrity',
  inHome((home) => {
    const session = home.session({ files: { 'file-history/ID/a@v1': 'first' } });
    home.write(home.session({ project: 'code/stub' }).path, '', 9);
    home.policy([
      { ...RETAIN, match: { turns: { min: 1 } } },
      { name: 'stubs', action: 'archive', match: { turns: { max: 0 } } },
    ]);
    finds(home, 'vault-integrity', 'info', 'no safety copy yet for 1 session');
    home.ok('apply');
    home.resume(session, 'more');
    quiet(home, 'vault-integrity');

    const checkpoint = `${VAULT}/default/file-history/${session.id}/a@v1`;
    home.remove(checkpoint);
    home.write(checkpoint, 'rotted');
    finds(home, 'vault-integrity', 'warn', 'differs from its safety copy');
    home.remove(session.path);
    truncateSync(inVault(home, session));
    finds(home, 'vault-integrity', 'error', 'the last copy, is empty');
    home.remove(inVault(home, session));
    home.mkdir(inVault(home, session));
    assert.ok(findings(home, 'vault-integrity').some(({ message }) => message.includes('cannot be read')));
  }),
);

test(
  'backup-coverage',
  inHome((home) => {
    const session = home.session();
    home.mkdir('.claude-profiles/backup');
    home.policy([COPY]);
    assert.is(finds(home, 'backup-coverage', 'info', 'backup lacks all or part of 1 session').line, 2);
    home.ok('apply');
    quiet(home, 'backup-coverage');
    home.resume(session, 'here');
    home.resume({ ...session, path: session.in('backup') }, 'there');
    assert.match(finds(home, 'backup-coverage', 'warn', session.id.slice(0, 8)).fix, 'cannot be copied');
  }),
);

test(
  'offline: an unplugged backup is a note for a week, and no other check complains',
  inHome((home) => {
    home.session();
    home.policy({ profiles: { backup: home.mkdir('disk/backup') }, rules: [COPY] });
    home.ok('apply');
    quiet(home, 'offline');
    renameSync(home.path('disk/backup'), home.path('unplugged'));
    home.ok('apply');
    finds(home, 'offline', 'info', 'The profile backup', { days: 6 });
    quiet(home, 'backup-coverage,vanished,vault-integrity,permissions,pending');
    finds(home, 'offline', 'warn', 'has been for 8d', { days: 8 });
    home.policy({ vault: home.path('disk/vault'), rules: [] });
    finds(home, 'offline', 'info', 'The vault');
  }),
);

test(
  'blocked-deletion',
  inHome((home) => {
    const { id } = home.session({ age: 60 });
    home.mkdir('.claude-profiles/backup');
    const purge = { ...PRUNE, permanent: true };
    home.policy([RETAIN, PRUNE]);
    quiet(home, 'blocked-deletion');
    home.policy([RETAIN, purge]);
    assert.equal(finds(home, 'blocked-deletion', 'warn', 'the rule "all" keeps a copy').sessions, [id]);
    home.policy([COPY, { ...purge, match: { backedUpIn: 'backup' } }]);
    quiet(home, 'blocked-deletion');
    home.policy([COPY, purge]);
    finds(home, 'blocked-deletion', 'warn', 'the profile backup keeps a copy');
    home.ok('apply');
    finds(home, 'blocked-deletion', 'warn', 'the profile backup keeps a copy');
    home.policy([{ ...purge, match: [PRUNE.match, { ...PRUNE.match, profile: 'backup' }] }]);
    quiet(home, 'blocked-deletion');
  }),
);

test(
  'blocked-deletion: the archive',
  inHome((home) => {
    home.session({ age: 60 });
    home.policy([{ ...PRUNE, action: 'archive' }]);
    home.ok('apply');
    home.policy([{ ...PRUNE, permanent: true }]);
    finds(home, 'blocked-deletion', 'warn', 'the archive keeps a copy');
  }),
);

test(
  'unused-rule: a misspelt name, but no rule whose time has not come or whose work is done',
  inHome((home) => {
    home.session();
    home.session({ project: 'code/client' });
    const rules = [
      { ...PRUNE, match: { project: '~/code/app', olderThan: '1y' } },
      { name: 'client', action: 'prune', match: { project: '~/code/client' } },
      { name: 'named', action: 'retain', match: { named: true } },
      { name: 'traces', action: 'sweep', what: 'traces' },
      { name: 'laptop', action: 'retain', match: { project: '~/there' }, when: { host: 'another-machine' } },
    ];
    home.policy(rules);
    home.ok('apply');
    quiet(home, 'unused-rule');
    home.policy([{ ...RETAIN, match: { project: '~/code/ap' } }, ...rules]);
    const { file, line } = finds(home, 'unused-rule', 'info', '"all" matches nothing, and so protects nothing');
    assert.equal([file, line], [home.path(POLICY), 2]);
  }),
);

test(
  'shadowed-rule: not one that will win, or has won',
  inHome((home) => {
    home.session({ age: 60, name: 'kept' });
    const named = { ...RETAIN, match: { named: true } };
    for (const retain of [
      { ...RETAIN, last: 5, per: 'all' },
      { ...RETAIN, match: { newerThan: '1y' } },
    ]) {
      home.policy([retain, PRUNE]);
      quiet(home, 'shadowed-rule');
    }
    home.policy([named, PRUNE]);
    finds(home, 'shadowed-rule', 'info', '"old" selects 1 session, and each is decided by "all"');
    home.session({ age: 60 });
    home.ok('apply');
    quiet(home, 'shadowed-rule');
  }),
);

test(
  'pending',
  inHome((home) => {
    home.session({ age: 60 });
    quiet(home, 'pending');
    home.policy([PRUNE]);
    finds(home, 'pending', 'info', 'prune 1');
    home.ok('apply');
    quiet(home, 'pending');
    for (let made = 0; made < 12; made++) home.session({ age: 60 });
    finds(home, 'pending', 'error', 'stops at the safety limit');
  }),
);

test(
  'last-run',
  inHome((home) => {
    for (let made = 0; made < 12; made++) home.session({ age: 60 });
    home.policy([PRUNE]);
    home.run('apply --dry-run');
    quiet(home, 'last-run');
    home.exits(3, 'apply');
    finds(home, 'last-run', 'error', 'exit code 3');
    home.ok('apply --allow-over-limit');
    quiet(home, 'last-run');
  }),
);

test(
  'schedule-overdue',
  inHome((home) => {
    home.session();
    home.policy([PRUNE]);
    quiet(home, 'schedule-overdue');
    home.policy({ schedule: '@daily', rules: [PRUNE] });
    finds(home, 'schedule-overdue', 'info', 'never been applied');
    home.ok('apply');
    quiet(home, 'schedule-overdue', { days: 0.9 });
    const { file, line } = finds(home, 'schedule-overdue', 'warn', 'has been due for', { days: 2.1 });
    assert.equal([file, line], [home.path(POLICY), 1]);
    home.ok('apply --if-due', { days: 2.1 });
    quiet(home, 'schedule-overdue', { days: 2.1 });
  }),
);

test(
  'interrupted-run',
  inHome((home) => {
    home.session({ age: 60 });
    home.policy([PRUNE]);
    home.ok('apply');
    quiet(home, 'interrupted-run');
    const log = `${STATE}/audit/000001.jsonl`;
    home.write(log, home.read(log).replace(/.*\n$/, ''));
    finds(home, 'interrupted-run', 'warn', 'Run 1 was cut short');
    home.ok('apply');
    quiet(home, 'interrupted-run');
  }),
);

test(
  'vault-integrity misses an archived transcript that something else deleted',
  inHome((home) => {
    const [lost, restored, cleared] = [home.session(), home.session(), home.session()];
    home.policy([{ name: 'attic', action: 'archive', match: { olderThan: '1d' } }]);
    home.ok('apply');
    home.ok(['restore', restored.id]);
    home.ok(['clear', cleared.cwd, '-s', cleared.id, '--yes']);
    quiet(home, 'vault-integrity');
    home.remove(inVault(home, lost));
    const { sessions } = finds(home, 'vault-integrity', 'error', 'is gone from the vault');
    assert.equal(sessions, [lost.id]);
    home.ok(['restore', lost.id, '--accept-loss']);
    quiet(home, 'vault-integrity');
  }),
);

test(
  'a damaged safety copy does not make a stub of its original, and is made anew',
  inHome((home) => {
    const session = home.session({ turns: 3 });
    const whole = home.read(session.path);
    home.policy([RETAIN]);
    home.ok('apply');
    for (const damaged of ['junk\n', whole.replace('"prompt 2"', '\0\0')]) {
      home.remove(inVault(home, session));
      home.write(inVault(home, session), damaged);
      finds(home, 'vault-integrity', 'warn', 'is damaged');
      quiet(home, 'vanished');
      home.run('restore --vanished --force');
      assert.is(home.read(session.path), whole);
      home.ok('apply');
      quiet(home, 'vault-integrity,vanished');
      home.remove(session.path);
      home.ok('restore --vanished');
      assert.is(home.read(session.path), whole);
    }
  }),
);

test.run();
