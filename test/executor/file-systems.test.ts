// The built CLI on disks that do what ext4 does not.
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT, TRASH, VAULT } from '../support/home.js';
import { writeTempFile } from '../support/typed-prompts.js';
import { enterNamespace, withDisks } from './mounts.js';
import { onRig } from './rig.js';
import { ARCHIVE, furnish, handoff, PACK, PRUNE } from './scenarios.js';

const areReal = enterNamespace();
const BACKUP = '.claude-profiles/backup';

const on = (home, folder, ODDITY) => ({
  node: ['--import', `${ROOT}/test/support/odd-disk.js`],
  env: { ODD_DISK: home.mkdir(folder), ODDITY },
});
const pathsIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);

test(
  'with inode numbers above 2^53, a backup that is a message behind is brought up to date before the prune',
  onRig((home) => {
    const odd = on(home, '.', 'huge inodes');
    const session = furnish(home, [handoff('copy')]);
    home.ok('apply', odd);
    home.resume(session, 'one more', 15);
    const whole = home.read(session.path);
    const prune = { ...PRUNE, match: { backedUpIn: 'backup' } };
    home.policy([handoff('copy'), prune]);
    home.ok('apply', odd);
    assert.equal([home.exists(session.path), home.read(session.in('backup'))], [false, whole]);
    assert.equal(home.json('apply --dry-run', odd).actions, []);
  }),
);

test(
  'a backup disk that ignores letter case takes a session of -app into its folder -App',
  inHome((home) => {
    const odd = on(home, BACKUP, 'ignores case');
    home.policy([handoff('copy')]);
    const first = home.session({ project: 'code/App', age: 20 });
    home.ok('apply', odd);
    const second = home.session({ project: 'code/app', age: 20, files: { 'SIDE/tool-results/a.txt': 'output' } });
    assert.not.match(home.ok('apply', odd), 'symbolic link');
    assert.is(home.read(`${dirname(first.in('backup'))}/${second.id}.jsonl`), home.read(second.path));
    assert.not.match(home.ok('apply', odd), 'handoff:');
  }),
);

for (const rules of [[ARCHIVE], [ARCHIVE, PACK]]) {
  test(
    `what comes back from an exFAT vault is private${rules.includes(PACK) ? ', also if it was packed there' : ''}`,
    inHome((home) => {
      const odd = on(home, VAULT, 'exfat');
      const session = furnish(home, []);
      for (const rule of rules) {
        home.policy([rule]);
        home.ok('apply', odd);
      }
      home.ok(`restore ${session.id}`, odd);
      const modes = [session.path, session.side, ...pathsIn(session.side)].map((it) => fs.statSync(it).mode & 0o777);
      assert.equal(modes, [0o600, 0o700, 0o700, 0o600]);
    }),
  );
}

if (areReal) {
  test(
    'a sparse temp file of 1 GB takes no room in a trash on another disk, and comes back the same',
    withDisks(areReal, (home, disks) => {
      disks.add(TRASH, 1024);
      const session = furnish(home, [PRUNE]);
      const path = writeTempFile(home, session, 'start');
      fs.truncateSync(path, 1e9);
      fs.appendFileSync(path, 'end');
      home.age(path, 25);
      home.ok('apply');
      assert.not(home.exists(path));
      home.ok(`restore ${session.id}`);
      const { size, blocks } = fs.statSync(path);
      assert.equal([size, blocks < 100], [1e9 + 3, true]);
    }),
  );

  for (const [what, inTrash] of [
    ['a session stays', false],
    ['a trash entry does not expire', true],
  ]) {
    test(
      `${what} while something is mounted in its temp folder`,
      withDisks(areReal, (home, disks) => {
        const session = furnish(home, [PRUNE]);
        const images = dirname(writeTempFile(home, session, 'an image', 25));
        if (inTrash) home.ok('apply');
        const point = inTrash ? pathsIn(home.path(TRASH)).find((path) => path.endsWith('/images')) : images;
        const own = home.write('work/thesis.txt', 'years of work', 25);
        const unmount = disks.show('work', point);
        assert.match(home.run('apply', { days: 20 }).output.replace(/\s+/g, ' '), 'is a mount point');
        assert.equal([home.read(own), home.exists(session.path)], ['years of work', !inTrash]);
        unmount();
        for (const days of [20, 40]) home.ok('apply', { days });
        assert.equal([home.read(own), home.snapshot(TRASH)], ['years of work', {}]);
      }),
    );
  }

  test(
    'a mount that comes after the check stops the deletion too',
    withDisks(areReal, async (rig, disks) => {
      furnish(rig, [{ ...PRUNE, permanent: true }]);
      const own = rig.write('work/thesis.txt', 'years of work');
      let isMounted = false;
      const { output } = await rig.call('apply', ({ name, path }) => {
        if (isMounted || name !== 'rmdir' || !path.endsWith('.old/tool-results')) return;
        isMounted = true;
        disks.show('work', path);
      });
      assert.match(output, 'the space was not freed: EBUSY');
      assert.is(rig.read(own), 'years of work');
    }),
  );
}

test.run();
