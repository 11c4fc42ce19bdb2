// Disks that are full, separate, read-only, gone or dead. MOUNTS=simulated runs these as a machine without unshare does.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { STATE, TRASH, VAULT } from '../support/home.js';
import { systemError } from './inject.js';
import { enterNamespace, withDisks } from './mounts.js';
import { assertInvariant } from './oracle.js';
import { onRig } from './rig.js';
import { ARCHIVE, furnish, handoff, PRUNE, RETAIN, SCENARIOS } from './scenarios.js';

const areReal = enterNamespace();
const onDisks = (body) => withDisks(areReal, body);

const BULK = { 'SIDE/tool-results/bulk.txt': 'x'.repeat(64 * 1024) };
const fill = (rig, disks, path = '.') => fs.appendFileSync(rig.path(path, 'filler'), Buffer.alloc(disks.room(path)));

async function judged(rig, line, options) {
  const before = rig.observe();
  const result = await rig.call(line);
  assertInvariant(before, rig.observe(), options);
  return result;
}

test(
  'on a full disk, night after night, apply says how to free space, and both ways work',
  onDisks(async (rig, disks) => {
    disks.add('.', 4096);
    furnish(rig, [PRUNE], { files: BULK });
    await rig.must('apply');
    const sessions = Array.from({ length: 150 }, (_, at) => rig.session({ age: 20, files: at === 0 ? BULK : {} }));
    rig.policy({ safety: { maxPrune: 1000 }, rules: [PRUNE, handoff('copy')] });
    rig.write('.claude/settings.json', '{"model":"opus"}');
    for (let night = 0; night < 5; night++) {
      fill(rig, disks);
      const { code, output } = await judged(rig, 'apply');
      assert.is(code, 1);
      assert.match(output, 'sessionctl trash empty');
    }

    fill(rig, disks);
    const reserve = () => fs.statSync(rig.path(STATE, 'reserve')).size;
    const roomBefore = reserve();
    await rig.must('trash empty --yes');
    assert.equal(rig.snapshot(TRASH), {});
    assert.ok(disks.room('.') + reserve() > roomBefore + 32 * 1024);

    fill(rig, disks);
    await rig.must('prune -o 10 --permanent --yes');
    assert.not(sessions.some(({ path }) => rig.exists(path)));
    assert.ok(disks.room('.') > 128 * 1024);
    assert.is(reserve(), 512 * 1024);
  }),
);

// The built CLI sees only real disks.
if (areReal)
  test(
    'on a full disk, init says what to do and leaves no part of a policy',
    onDisks((rig, disks) => {
      disks.add('.', 2048);
      rig.session();
      fill(rig, disks);
      assert.match(rig.exits(1, 'init').stderr, /the disk is full .* Free a few megabytes by hand/);
      rig.remove('filler');
      rig.ok('init');
    }),
  );

test(
  'a disk that was full before the first run can be freed by the way that the message gives',
  onDisks(async (rig, disks) => {
    disks.add('.', 1024);
    const elsewhere = disks.add('other');
    const session = furnish(rig, [], { files: BULK });
    fill(rig, disks);
    const { code, output } = await judged(rig, 'prune -o 10 --permanent --yes');
    assert.is(code, 1);
    assert.match(output, 'XDG_STATE_HOME');
    rig.env.XDG_STATE_HOME = elsewhere;
    await rig.must('prune -o 10 --permanent --yes');
    assert.not(rig.exists(session.path));
    assert.ok(disks.room('.') >= 64 * 1024);
  }),
);

test(
  'a full disk is freed by an archive whose vault is on another',
  onDisks(async (rig, disks) => {
    disks.add('.', 2048);
    disks.add(VAULT);
    furnish(rig, [ARCHIVE]);
    await rig.must('apply');
    const session = rig.session({ age: 20, files: BULK });
    fill(rig, disks);
    assert.is((await judged(rig, 'apply')).code, 0);
    assert.not(rig.exists(session.path));
  }),
);

test(
  'a backup disk that fills up keeps the sessions that did not fit in their profile',
  onDisks(async (rig, disks) => {
    disks.add('.claude-profiles/backup', 200);
    const sessions = [
      furnish(rig, [handoff('move')]),
      ...[1, 2, 3, 4].map(() => rig.session({ age: 20, files: BULK })),
    ];
    const { code, output } = await judged(rig, 'apply');
    assert.is(code, 1);
    assert.match(output, 'ENOSPC');
    assert.equal(
      sessions.map(({ path }) => rig.exists(path)),
      sessions.map((session) => !rig.exists(session.in('backup'))),
    );
    assert.is(sessions.filter(({ path }) => rig.exists(path)).length, 2);
  }),
);

for (const kind of ['add', 'bind']) {
  test(
    `the trash, the vault and a backup on ${kind === 'add' ? 'other file systems' : 'bind mounts'} give back every byte`,
    onDisks(async (rig, disks) => {
      for (const path of [TRASH, VAULT, '.claude-profiles/backup']) disks[kind](path);
      const inProject = (rule) => ({ ...rule, match: { project: `~/${rule.name}` } });
      const rules = [PRUNE, ARCHIVE, RETAIN, handoff('move')];
      furnish(rig, rules.map(inProject));
      const sessions = rules.map(({ name }) => rig.session({ project: name, age: 12, files: BULK }));
      fs.symlinkSync('/nowhere', `${sessions[0].side}/link`);
      rig.ledger.enter('link to /nowhere\n', 'side file', sessions[0].id);
      fs.lutimesSync(`${sessions[0].side}/link`, rig.now / 1000, rig.now / 1000 - 86400);
      const before = rig.snapshot('.claude');
      assert.is((await judged(rig, 'apply')).code, 0);
      assert.equal(
        sessions.map(({ path }) => rig.exists(path)),
        [false, false, true, false],
      );
      assert.is((await judged(rig, 'apply')).output, '');
      assert.is((await judged(rig, 'undo')).code, 0);
      assert.equal(rig.snapshot('.claude'), before);
    }),
  );
}

test(
  'a read-only profile is left whole, and does not stop the rest',
  onDisks(async (rig, disks) => {
    disks.add('.claude-profiles/frozen');
    const [own, frozen] = [furnish(rig, [PRUNE]), rig.session({ profile: 'frozen', age: 20, files: BULK })];
    disks.protect('.claude-profiles/frozen');
    const { output } = await judged(rig, 'apply');
    assert.match(output, /EROFS|read-only/);
    assert.equal([rig.exists(own.path), rig.exists(frozen.path)], [false, true]);
    assert.not(Object.keys(rig.snapshot(TRASH)).some((path) => path.includes(frozen.id)));
    assert.is(await rig.recover(), '');
  }),
);

test(
  'a disk that disappears between runs is waited for',
  onDisks(async (rig, disks) => {
    const backup = disks.add('disk');
    rig.layout = { profiles: [backup] };
    rig.session({ age: 20 });
    rig.policy({ profiles: { backup }, rules: [handoff('move')] });
    await rig.must('apply');
    const session = rig.session({ age: 20 });
    const plugIn = disks.unplug('disk');
    const { code, output } = await judged(rig, 'apply');
    assert.equal([code, fs.readdirSync(backup), rig.exists(session.path)], [0, [], true]);
    assert.match(output, 'offline');
    assert.not.match(output, 'vanished');
    plugIn();
    assert.is((await judged(rig, 'apply')).code, 0);
    assert.not(rig.exists(session.path));
  }),
);

/** A FUSE mount whose server never answers blocks each call, as a dead NFS server does. Returns its server's end. */
function mountDead(point) {
  if (!areReal || spawnSync('test', ['-w', '/dev/fuse']).status !== 0) return undefined;
  const server = fs.openSync('/dev/fuse', 'r+');
  const args = ['-i', '-t', 'fuse.dead', '-o', 'fd=3,rootmode=40000,user_id=0,group_id=0', 'dead', point];
  if (spawnSync('mount', args, { stdio: ['ignore', 'ignore', 'ignore', server] }).status === 0) return server;
  fs.closeSync(server);
  return undefined;
}

test(
  'a dead mount under a project, a profile and the vault stops nothing else',
  onRig(async (rig) => {
    const dead = rig.mkdir('net');
    const [local, remote] = [rig.session({ age: 20, orphan: true }), rig.session({ age: 20, cwd: `${dead}/app` })];
    rig.symlink('net/linked', 'shortcut');
    const linked = rig.session({ age: 20, cwd: rig.path('shortcut') });
    rig.symlink('net/work', '.claude-profiles/work');
    const rules = [{ ...PRUNE, match: { orphaned: true } }];
    rig.policy({ profiles: { nas: `${dead}/claude` }, vault: `${dead}/vault`, rules });
    const server = mountDead(dead);
    // Without FUSE: a soft mount, whose every call fails.
    const fail = ({ name, path }) => {
      if ([dead, rig.path('shortcut')].some((it) => path.startsWith(it))) throw systemError('EIO', name);
    };
    try {
      const { code, output } = server === undefined ? await rig.call('apply', fail) : rig.run('apply');
      assert.is(code, 0, output);
      assert.match(output, 'offline');
    } finally {
      if (server !== undefined) fs.closeSync(server);
      if (server !== undefined) spawnSync('umount', ['-l', dead]);
    }
    assert.equal(
      [local, remote, linked].map(({ path }) => rig.exists(path)),
      [false, true, true],
    );
  }),
);

test(
  'an unpacked file of a bundle that cannot be closed fails the import, and the next one works',
  onRig(async (rig) => {
    const { line } = await SCENARIOS['import a bundle'](rig);
    const { code, output } = await rig.call(line, ({ name, path }) => {
      if (name === 'close' && path.includes('/incoming/')) throw systemError('EIO', name);
    });
    assert.equal([code, output], [1, 'EIO: injected, close']);
    await rig.must(line);
  }),
);

test.run();
