// The room that archiving needs and frees, on disks of the test's own.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { VAULT } from '../support/home.js';
import { enterNamespace, withDisks } from './mounts.js';
import { assertInvariant } from './oracle.js';
import { ARCHIVE, furnish, PACK, RETAIN } from './scenarios.js';

const areReal = enterNamespace();
const KB = 1024;

/** A megabyte that packs to a fifth. */
const bulk = () => ({ 'SIDE/tool-results/bulk.bin': Buffer.concat(new Array(5).fill(randomBytes(200 * KB))) });
const leaveRoom = (rig, disks, bytes) => fs.appendFileSync(rig.path('filler'), Buffer.alloc(disks.room('.') - bytes));
const packsIn = (rig) => Object.keys(rig.snapshot(VAULT)).filter((path) => path.endsWith('.tar.br'));

async function withSessions(rig, disks, amount) {
  disks.add('.', 8192);
  furnish(rig, [RETAIN], { files: bulk() });
  for (let made = 1; made < amount; made++) rig.session({ age: 25, files: bulk() });
  await rig.must('apply');
  rig.policy({ builtinCleanup: 'leave', rules: [PACK] });
}

test(
  'on a nearly full disk, room for one pack is enough for all',
  withDisks(areReal, async (rig, disks) => {
    await withSessions(rig, disks, 5);
    leaveRoom(rig, disks, 280 * KB);
    const before = rig.observe();
    await rig.must('apply');
    assertInvariant(before, rig.observe());
    assert.is(packsIn(rig).length, 5);
    assert.ok(disks.room('.') > 4000 * KB);
  }),
);

test(
  'without room for the pack, the session stays as it is',
  withDisks(areReal, async (rig, disks) => {
    await withSessions(rig, disks, 1);
    leaveRoom(rig, disks, 100 * KB);
    const [before, profile] = [rig.observe(), rig.snapshot()];
    const { code, output } = await rig.call('apply');
    assert.equal([code, packsIn(rig), rig.snapshot()], [1, [], profile]);
    assert.match(output, 'The disk is full');
    assertInvariant(before, rig.observe());
  }),
);

test(
  'a vault on another disk needs room only for the pack',
  withDisks(areReal, async (rig, disks) => {
    disks.add(VAULT, 300);
    furnish(rig, [PACK], { files: bulk() });
    await rig.must('apply');
    assert.is(packsIn(rig).length, 1);
  }),
);

if (areReal) {
  for (const rule of [ARCHIVE, PACK]) {
    test(
      `200 MB that go to a vault on another disk are reported as freed${rule.compress ? ', packed' : ''}`,
      withDisks(areReal, (rig, disks) => {
        disks.add(VAULT, 256 * KB);
        const { side } = furnish(rig, [rule]);
        fs.truncateSync(`${side}/tool-results/a.txt`, 200e6);
        rig.age(`${side}/tool-results/a.txt`, 25);
        for (const line of ['apply --dry-run', 'apply']) {
          const output = rig.ok(line);
          assert.match(output, /That free[sd] 200 MB/);
          assert.not.match(output, 'frees nothing');
        }
      }),
    );
  }
}

test.run();
