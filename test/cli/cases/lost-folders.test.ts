// One of sessionctl's folders is lost, a disk is away or closed, or the home is not the user's.
import { execFileSync } from 'node:child_process';
import { readdirSync, renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT, STATE, VAULT } from '../../support/home.js';

const PRUNE = { name: 'old', action: 'prune', match: { olderThan: '10d' } };
const ARCHIVE = { name: 'shelve', action: 'archive', match: { olderThan: '10d' } };
const BACK_UP = { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy', match: { newerThan: '5d' } };

const unwrapped = ({ output }) => output.replace(/\s+/g, ' ');

for (const folder of [`${VAULT}/default/projects`, VAULT, '.local/share']) {
  test(
    `an archive that went with ${folder} is reported, also after later runs`,
    inHome((home) => {
      const { id } = home.session({ age: 20 });
      home.policy([{ ...ARCHIVE, compress: true }]);
      home.ok('apply');
      home.remove(folder);
      const report = () => unwrapped(home.exits(1, 'doctor --only vault-integrity'));
      assert.match(report(), new RegExp(`${id.slice(0, 8)}.* gone from the vault`));
      home.session({ age: 20 });
      assert.match(unwrapped(home.exits(1, 'apply')), '1 session is gone');
      assert.match(unwrapped(home.exits(0, 'apply')), 'deleted the last copy of 1 session from the archive');
      assert.match(report(), id.slice(0, 8));
      assert.match(unwrapped(home.run(`explain ${id}`)), 'deleted it from the vault');
      assert.match(home.ok('restore --accept-loss'), `Accepted the loss in ${id}`);
      assert.match(home.exits(2, 'restore --accept-loss').output, 'no session is gone from the archive');
      home.ok('doctor --only vault-integrity');
      assert.equal(home.json('apply').notices, []);
    }),
  );
}

test(
  'an archive that sessionctl took away itself is no loss',
  inHome((home) => {
    const [restored] = [0, 1].map(() => home.session({ age: 20 }));
    home.policy([ARCHIVE]);
    home.ok('apply');
    home.ok(`restore ${restored.id}`);
    home.remove(restored.path);
    home.policy([{ ...PRUNE, permanent: true, match: { archived: true } }]);
    home.ok('apply');
    home.ok('doctor --only vault-integrity');
  }),
);

test(
  "while the vault's disk is away, its sessions are offline and not lost",
  inHome((home) => {
    const { id } = home.session({ age: 20, name: 'notes' });
    home.policy({ vault: home.mkdir('disk'), rules: [ARCHIVE] });
    home.ok('apply');
    renameSync(home.path('disk'), home.path('unplugged'));
    home.mkdir('disk');
    for (const line of [`explain ${id}`, 'explain notes', `show ${id}`, `restore ${id}`, 'restore --vanished'])
      assert.match(unwrapped(home.run(line)), /the archive \(\S+\) is offline/, line);
    home.ok('doctor --only vault-integrity');
  }),
);

test(
  'without the state folder, an empty mount point is still offline, and the trash and the former period are known',
  inHome((home) => {
    home.write('.claude/settings.json', '{"cleanupPeriodDays":60}');
    const pruned = home.session({ age: 20 });
    home.session();
    home.policy({ profiles: { backup: home.mkdir('disk') }, rules: [PRUNE, BACK_UP] });
    home.ok('apply');
    home.remove(STATE);
    renameSync(home.path('disk'), home.path('unplugged'));
    home.mkdir('disk');

    assert.match(unwrapped(home.run(`explain ${pruned.id}`)), /by the rule "old".* It is in the trash until/);
    for (const line of ['apply --dry-run', 'apply', 'apply']) {
      const { notices, summary } = home.json(line);
      assert.ok(notices.some(({ kind, profile }) => kind === 'offline' && profile === 'backup'));
      assert.is(summary.cleanup[0].formerDays, 60);
    }
    assert.equal(readdirSync(home.path('disk')), []);

    // The doctor's advice for a disk that is replaced.
    const [{ fix }] = home.json('doctor --only offline').findings;
    home.remove(/delete (\S+)\.$/.exec(fix)[1]);
    home.ok('apply');
    assert.ok(home.exists('disk/projects'));
  }),
);

for (const [what, policy, folder] of [
  ['a declared backup', { profiles: { backup: '~/disk' } }, 'disk'],
  ['a backup in the profile home', {}, '.claude-profiles/backup'],
  ['the vault', { vault: '~/disk' }, 'disk'],
]) {
  test(
    `${what} that answers EPERM is offline, with the cause, and the rest goes on`,
    inHome((home) => {
      for (const path of [folder, '.claude-profiles/backup'].slice(0, policy.vault ? 2 : 1)) home.mkdir(path);
      home.session();
      home.policy({ ...policy, rules: [PRUNE, BACK_UP] });
      home.ok('apply');
      const old = home.session({ age: 20 });
      const denied = { env: { DENIED: home.path(folder) }, node: ['--import', `${ROOT}/test/support/deny.js`] };
      assert.match(
        unwrapped(home.exits(0, 'apply', denied)),
        /is offline.*access is denied \(EPERM\).*Full Disk Access/,
      );
      assert.not(home.exists(old.path));
      assert.match(unwrapped(home.exits(0, 'doctor', denied)), /is offline.*: access is denied \(EPERM\)/);
      home.ok('sessions --all', denied);
    }),
  );
}

(process.getuid() === 0 ? test : test.skip)(
  "root changes nothing in another user's home, not even the cache",
  inHome((home) => {
    const { id } = home.session({ age: 20 });
    home.policy({ schedule: '@daily', rules: [PRUNE] });
    execFileSync('chown', ['-R', '65534', home.dir]);
    const names = () => readdirSync(home.dir, { recursive: true }).sort();
    const before = names();
    const changing = ['apply', 'apply --if-due', 'prune -o 7 --yes', `restore ${id}`, 'undo', 'trash empty --yes'];
    for (const line of [...changing, `handoff work ${id}`, 'init --policy new.yaml'])
      assert.match(home.exits(3, line).stderr, 'belongs to another user');
    for (const line of ['apply --dry-run', 'sessions --all', 'doctor', 'trash list', `show ${id}`]) home.ok(line);
    assert.equal(names(), before);
  }),
);

test(
  'init and doctor point out undeclared folders with sessions, and the lines that they give work',
  inHome((home) => {
    home.session();
    const hidden = ['.claude-work', '.config/claude'].map((root) => home.session({ root }));
    home.mkdir('.claude-empty/projects');
    home.symlink('.claude', '.claude-link');
    const linesIn = (text) => [...text.matchAll(/in the policy: (\S+ [^\s"]+)/g)].map(([, line]) => line);
    const lines = ['work: ~/.claude-work', 'claude: ~/.config/claude'];
    assert.equal(linesIn(home.ok('init')), lines);
    assert.equal(linesIn(home.ok('doctor --only undeclared-profile --json')), lines);

    home.policy(`rules: []\nprofiles:\n  ${lines.join('\n  ')}\n`);
    assert.equal(home.json('doctor --only undeclared-profile').findings, []);
    assert.equal(home.verdicts(hidden), ['keep', 'keep']);
  }),
);

test.run();
