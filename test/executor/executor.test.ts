// What copies keep, what stops them, and how the work grows.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TRASH, VAULT } from '../support/home.js';
import { dieWhen, isDeletion, isLogged, isOutcome, when } from './hooks.js';
import { systemError } from './inject.js';
import { onRig } from './rig.js';
import { appendAsClient, atClock, furnish, handoff, PRUNE, RETAIN, SCENARIOS } from './scenarios.js';

const failing = (isIt, code) => (call) => {
  if (isIt(call)) throw systemError(code, call.name);
};
const describe = (path) => [fs.lstatSync(path).mode, Math.round(fs.lstatSync(path).mtimeMs)];

test(
  'a trip to a trash on another disk keeps bytes, links, modes, mtimes and empty folders',
  onRig(async (rig) => {
    rig.disks = [rig.mkdir(TRASH)];
    const { side, path, id } = furnish(rig, [PRUNE], { age: 12 });
    rig.write(`${side}/large`, Buffer.alloc(2.5 * 1024 * 1024, 'seventeen letters'), 12);
    fs.chmodSync(rig.write(`${side}/script`, '#!/bin/sh\n', 13), 0o750);
    fs.symlinkSync('script', `${side}/link`);
    rig.mkdir('.claude/notes');
    for (const fifo of [`${side}/pipe`, rig.path(`.claude/notes/${id}.pipe`)]) execFileSync('mkfifo', [fifo]);
    fs.chmodSync(rig.mkdir(`${side}/empty`), 0o750);
    const odd = [`${side}/link`, `${side}/pipe`, `${side}/empty`, rig.path(`.claude/notes/${id}.pipe`)];
    for (const each of odd) fs.lutimesSync(each, rig.now / 1000 - 1e6, rig.now / 1000 - 1e6);
    const look = () => [rig.snapshot(side, path), [path, `${side}/script`, odd[0], odd[2]].map(describe)];
    const before = look();
    await rig.call(
      'apply',
      dieWhen(({ name, path: from }) => name === 'rename' && from.endsWith('.pipe')),
    );
    assert.not.match(await rig.recover(), 'Left');
    assert.equal(rig.snapshot(TRASH), {});
    await rig.must('apply');
    assert.not(rig.exists(side));
    await rig.must('undo');
    assert.equal(look(), before);
  }),
);

test(
  'a safety copy is a hard link and a handoff is not',
  onRig(async (rig) => {
    const session = furnish(rig, [RETAIN, handoff('copy')]);
    await rig.must('apply');
    const copies = [session.path.replace('.claude', `${VAULT}/default`), session.in('backup')];
    assert.equal(
      copies.map((path) => fs.statSync(path).ino === fs.statSync(session.path).ino),
      [true, false],
    );
  }),
);

for (const code of ['EPERM', 'ENOTSUP', 'ENOSYS', 'EMLINK']) {
  test(
    `a file system without hard links (${code}) gets copies`,
    onRig(async (rig) => {
      const session = furnish(rig, [RETAIN]);
      assert.is(
        (
          await rig.call(
            'apply',
            failing(({ name }) => name === 'link', code),
          )
        ).code,
        0,
      );
      assert.is(rig.read(session.path.replace('.claude', `${VAULT}/default`)), rig.read(session.path));
    }),
  );
}

test(
  'there too, nothing is replaced that appears at the last instant',
  onRig(async (rig) => {
    const { session } = await SCENARIOS['copy to a backup'](rig);
    await rig.call('apply', ({ name, to }) => {
      if (to === session.in('backup') && name === 'link') rig.write(to, 'a new session\n');
      if (name === 'link') throw systemError('EPERM', name);
    });
    assert.is(rig.read(session.in('backup')), 'a new session\n');
  }),
);

test(
  'a file that a client replaces as it goes to the trash is not unlinked unseen',
  onRig(async (rig) => {
    const { id } = furnish(rig, [PRUNE]);
    const todo = rig.write(`.claude/todos/${id}-agent-1.json`, 'old', 25);
    const isGoing = ({ name, path }) => path === todo && (name === 'unlink' || name === 'rename');
    await rig.call(
      'apply',
      when(isGoing, () => fs.renameSync(rig.write('fresh', 'new'), todo)),
    );
    assert.is(rig.read(todo), 'new');
  }),
);

for (const name of ['prune', 'prune for good', 'prune, across disks', 'archive', 'handoff --force']) {
  test(
    `${name} puts back a transcript that is appended to in the instant before it goes`,
    onRig(async (rig) => {
      const { line, session } = await SCENARIOS[name](rig);
      let text;
      const isGoing = ({ to, path }) => path === session.path && to !== undefined;
      await rig.call(
        line,
        when(isGoing, () => ([, text] = appendAsClient(rig, session.path))),
      );
      assert.is(rig.read(session.path), text);
      assert.ok(rig.exists(session.side));
    }),
  );
}

test(
  'a copy that the disk garbles is not placed',
  onRig(async (rig) => {
    const session = furnish(rig, [handoff('move')], { files: {} });
    const isWritten = ({ name, path }) => name === 'fsync' && path.includes('/backup/projects/');
    const { output } = await rig.call(
      'apply',
      when(isWritten, ({ path }) => fs.writeFileSync(path, 'x', { flag: 'r+' })),
    );
    assert.match(output, /handoff failed .* differs/);
    assert.equal([session.path, session.in('backup')].map(rig.exists), [true, false]);
  }),
);

for (const name of ['prune for good', 'prune, across disks']) {
  for (const skipped of [0, 1, 2]) {
    test(
      `${name} leaves a session alone when its folder cannot be listed (look ${skipped + 1})`,
      onRig(async (rig) => {
        const { session } = await SCENARIOS[name](rig);
        const before = rig.snapshot('.claude');
        let [isActing, looks] = [false, 0];
        const isIt = (call) =>
          (isActing ||= isLogged(call)) &&
          call.name === 'readdir' &&
          call.path.endsWith('/tool-results') &&
          looks++ === skipped;
        assert.match((await rig.call('apply', failing(isIt, 'EIO'))).output, 'prune failed');
        assert.equal(rig.snapshot('.claude'), before);
        assert.ok(rig.exists(session.path));
      }),
    );
  }
}

for (const code of ['EIO', 'EACCES']) {
  test(
    `space that ${code} kept from being freed is freed by the next run`,
    onRig(async (rig) => {
      await SCENARIOS['prune for good'](rig);
      const broken = failing(({ name, path }) => isDeletion(name) && path.endsWith('.old'), code);
      assert.match((await rig.call('apply', broken)).output, 'prune failed the space was not freed');
      assert.match(await rig.recover(broken), 'Left for a later run');
      await rig.recover();
      assert.equal(Object.keys(rig.snapshot('.claude')).length, 2);
    }),
  );
}

test(
  'a read-only folder is made writable to be deleted, and nothing that a link in it leads to',
  onRig(async (rig) => {
    const { session } = await SCENARIOS['prune for good'](rig);
    fs.chmodSync(rig.mkdir('outside'), 0o555);
    rig.symlink('outside', `${session.side}/link`);
    fs.lutimesSync(`${session.side}/link`, 1e9, 1e9);
    fs.chmodSync(`${session.side}/tool-results`, 0o500);
    const asUser = failing(
      ({ name, path }) => isDeletion(name) && fs.statSync(dirname(path)).mode === 0o40500,
      'EACCES',
    );
    assert.is((await rig.call('apply', asUser)).code, 0);
    assert.is(fs.statSync(rig.path('outside')).mode & 0o777, 0o555);
  }),
);

test(
  'a failure that cannot be taken back at once is taken back by the next run',
  onRig(async (rig) => {
    const { session } = await SCENARIOS.prune(rig);
    const before = rig.snapshot('.claude');
    const broken = failing(({ path, to }) => to === session.path || (path === session.side && to !== undefined), 'EIO');
    assert.match((await rig.call('apply', broken)).output, 'prune interrupted');
    await rig.recover();
    assert.equal([rig.snapshot('.claude'), rig.snapshot(TRASH)], [before, {}]);
  }),
);

test(
  'what returns to a profile gets a fresh mtime where the built-in cleanup is near, and leaves no empty folder',
  onRig(async (rig) => {
    const { line, session } = await SCENARIOS['undo prune'](rig);
    await rig.must(line);
    for (const path of [session.path, session.side, `${session.side}/tool-results/a.txt`])
      assert.ok(fs.statSync(path).mtimeMs > rig.now - 60_000);
    assert.not(rig.exists(TRASH));
  }),
);

test(
  'a trash entry says where each path came from, and long names fit',
  onRig(async (rig) => {
    const { id, path } = furnish(rig, [PRUNE]);
    const long = rig.write(`.claude/notes/${id}.${'n'.repeat(218)}`, 'a note', 25);
    await rig.must('apply');
    const [[manifest, text]] = Object.entries(rig.snapshot(TRASH)).filter(([it]) => it.endsWith('/entry.json'));
    const { paths, session, rule } = JSON.parse(text);
    assert.equal([session.id, rule, paths[0].from], [id, 'prune', path]);
    assert.is(rig.read(`${dirname(manifest)}/${paths.find(({ from }) => from === long).stored}`), 'a note');
  }),
);

test(
  'expiry frees its space before anything else is logged',
  onRig(async (rig) => {
    await SCENARIOS.prune(rig);
    await rig.must('apply');
    const { path } = rig.session({ age: 20 });
    await atClock(20, () =>
      rig.call(
        'apply',
        dieWhen((call) => isOutcome(call) && !rig.exists(path)),
      ),
    );
    assert.is(Object.keys(rig.snapshot(TRASH)).length, 2);
  }),
);

test(
  'the calls of a run grow no faster than its actions, and the log is synced once for many',
  onRig(async (rig) => {
    const rules = [handoff('move'), { name: 'sweep', action: 'sweep', what: ['traces'] }];
    rig.mkdir('.claude-profiles/backup');
    rig.policy({ builtinCleanup: 'leave', rules });
    const reset = rig.checkpoint();
    const counts = [];
    for (const sessions of [20, 80]) {
      reset();
      for (let made = 0; made < sessions; made++) rig.session({ age: 12, files: { 'file-history/ID/h': 'x' } });
      const count = { calls: 0, syncs: 0 };
      await rig.call('apply', ({ name, path }) => {
        count.calls++;
        if (name === 'fsync' && path.includes('/audit/')) count.syncs++;
      });
      counts.push(count);
    }
    assert.ok(counts[1].calls <= 4 * counts[0].calls, JSON.stringify(counts));
    assert.ok(counts[1].syncs > counts[0].syncs && counts[1].syncs <= 10, JSON.stringify(counts));
  }),
);

test(
  "a removed session's title leaves the cache, and that of a copied one stays",
  onRig(async (rig) => {
    furnish(
      rig,
      [
        { ...PRUNE, match: { title: 'pruned*' } },
        { ...handoff('copy'), match: { title: 'copied*' } },
      ],
      { name: 'pruned title' },
    );
    rig.session({ age: 20, name: 'copied title' });
    await rig.must('apply');
    const cache = Object.values(rig.snapshot('.cache')).join();
    assert.equal([cache.includes('pruned title'), cache.includes('copied title')], [false, true]);
  }),
);

test.run();
