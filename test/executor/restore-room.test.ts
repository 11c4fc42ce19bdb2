// Restoring through the built CLI when a disk is full or read-only.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { VAULT } from '../support/home.js';
import { unwrapped } from '../support/typed-prompts.js';
import { enterNamespace, withDisks } from './mounts.js';
import { assertInvariant } from './oracle.js';
import { ARCHIVE, atClock, furnish, PACK } from './scenarios.js';

const areReal = enterNamespace();
const KB = 1024;
/** A megabyte that packs to a fifth. */
const bulk = () => ({ 'SIDE/tool-results/bulk.bin': Buffer.concat(new Array(5).fill(randomBytes(200 * KB))) });
const fill = (rig, disks, disk, spare = 0) =>
  fs.appendFileSync(rig.path(disk, '.filler'), Buffer.alloc(disks.room(disk) - spare));

/** Only a real disk is full for another process too. */
async function run(rig, line) {
  const before = rig.observe();
  const result = areReal ? rig.run(line) : await rig.call(line);
  assertInvariant(before, rig.observe());
  return result;
}

const STATES = { full: (rig, disks) => fill(rig, disks, VAULT), 'read-only': (_, disks) => disks.protect(VAULT) };

for (const [state, bringAbout] of Object.entries(STATES)) {
  for (const rule of [PACK, ARCHIVE]) {
    test(
      `resume and restore work from a ${state} vault${rule.compress ? ' of packs' : ''}`,
      withDisks(areReal, async (rig, disks) => {
        disks.add(VAULT, 4096);
        const sessions = [furnish(rig, [rule], { files: bulk() }), rig.session({ age: 25, files: bulk() })];
        const before = rig.snapshot('.claude/projects');
        await rig.must('apply');
        bringAbout(rig, disks);
        for (const line of [`resume ${sessions[0].id} --print`, 'restore --archived']) {
          const { code, output } = await run(rig, line);
          assert.is(code, 0, output);
        }
        assert.equal(rig.snapshot('.claude/projects'), before);
      }),
    );
  }
}

test(
  'the pack that a restore left on a full disk goes once nothing needs it',
  withDisks(areReal, async (rig, disks) => {
    disks.add(VAULT, 1024);
    const { id } = furnish(rig, [PACK], { files: bulk() });
    await rig.must('apply');
    fill(rig, disks, VAULT);
    await rig.must(`restore ${id}`);
    rig.policy({ builtinCleanup: 'leave', rules: [] });
    await atClock(15, () => rig.must('apply'));
    assert.not.match(Object.keys(rig.snapshot(VAULT)).join(), id);
  }),
);

if (areReal) {
  test(
    'resume works from a vault that is mounted read-only on the disk of the profile',
    withDisks(areReal, async (rig, disks) => {
      const { id, path } = furnish(rig, [PACK]);
      await rig.must('apply');
      disks.bind(VAULT);
      disks.protect(VAULT);
      rig.ok(`resume ${id} --print`);
      assert.ok(rig.exists(path));
    }),
  );

  test(
    'a restore that cannot fit is refused before it starts, and its dry run has the total',
    withDisks(areReal, async (rig, disks) => {
      disks.add('.', 8192);
      const sessions = [
        furnish(rig, [PACK], { files: bulk() }),
        ...[1, 2].map(() => rig.session({ age: 25, files: bulk() })),
      ];
      await rig.must('apply');
      fill(rig, disks, '.', 1500 * KB);
      const stores = () => rig.snapshot('.claude', VAULT);
      const before = stores();
      assert.match(rig.exits(3, 'restore --archived --dry-run').stdout, /In all: 3 sessions, 3\.1 MB/);
      assert.match(
        unwrapped(rig.exits(3, 'restore --archived').output),
        /takes 3\.1 MB, and the disk of .* has 1\.\d MB free/,
      );
      assert.equal(stores(), before);
      rig.ok(`restore ${sessions[0].id}`);
      assert.match(unwrapped(rig.exits(3, `resume ${sessions[1].id} --print`).output), 'takes 1 MB');
    }),
  );
}

test.run();
