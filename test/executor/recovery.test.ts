// What happens between a crash and the next run must not make that run destroy anything.
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { POLICY, RECORDS, TRASH, VAULT } from '../support/home.js';
import { dieWhen, isDeletion, isOutcome, when } from './hooks.js';
import { systemError } from './inject.js';
import { assertInvariant } from './oracle.js';
import { EXPORTS } from './oracle-exports.js';
import { onRig } from './rig.js';
import { appendAsClient, atClock, furnish, handoff, LATE_LINE, PRUNE, SCENARIOS } from './scenarios.js';

const STORES = [
  '.claude',
  '.claude-profiles',
  '.codex',
  '.codex-spare',
  'dotfiles',
  VAULT,
  TRASH,
  EXPORTS,
  `${RECORDS}/pins`,
];
const hiddenIn = (rig, ...folders) =>
  Object.keys(rig.snapshot(...folders)).filter((it) => it.includes('/.sessionctl-'));

/** All its steps are done, and the log does not know. */
async function crashed(rig, name, isIt = isOutcome) {
  const scenario = await SCENARIOS[name](rig);
  const before = rig.snapshot(...STORES);
  await rig.call(scenario.line, dieWhen(isIt));
  return { ...scenario, before };
}

for (const name of Object.keys(SCENARIOS)) {
  test(
    `${name} is taken back whole when its outcome was not logged`,
    onRig(async (rig) => {
      const { before } = await crashed(rig, name);
      assert.not.equal(rig.snapshot(...STORES), before);
      assert.match(await rig.recover(), /^Run \d was cut short\. \d unfinished actions? taken back\.$/);
      assert.equal(rig.snapshot(...STORES), before);
      assert.is(await rig.recover(), '');
    }),
  );
}

for (const name of ['update a backup', 'prune, across disks', 'handoff --force', 'restore over a stub', 'configure']) {
  test(
    `${name} is taken back from each of its renames`,
    onRig(async (rig) => {
      const { line } = await SCENARIOS[name](rig);
      const [before, reset] = [rig.snapshot(...STORES), rig.checkpoint()];
      for (let at = 0, calls = Infinity; calls > at; at++) {
        reset();
        calls = 0;
        const isRename = (call) =>
          /link|rename/.test(call.name) && call.changes && !/\/(?:\.cache|state)\//.test(call.path);
        await rig.call(
          line,
          dieWhen((call) => isOutcome(call) || (isRename(call) && calls++ === at)),
        );
        assert.not.match(await rig.recover(), 'Left');
        assert.equal(rig.snapshot(...STORES), before);
      }
    }),
  );
}

for (const name of ['restore from the trash', 'undo prune', 'undo prune, across disks']) {
  test(
    `after ${name} crashed, a session that was resumed does not go back into trash that has expired`,
    onRig(async (rig) => {
      const { session } = await crashed(rig, name);
      const [, text] = appendAsClient(rig, session.path);
      rig.policy([]);
      assert.match((await atClock(15, () => rig.call('apply'))).output, 'has been used since');
      assert.is(rig.read(session.path), text);
      assert.ok(rig.exists(`${session.side}/tool-results/a.txt`));
      assert.equal(hiddenIn(rig, ...STORES), []);
    }),
  );
}

test(
  'nor does one that was only opened, or edited to the same size',
  onRig(async (rig) => {
    const session = furnish(rig, [PRUNE], { age: 12 });
    await rig.must('apply');
    await rig.call('undo', dieWhen(isOutcome));
    rig.age(session.path, 0);
    assert.match(await rig.recover(), 'has been used since');
    assert.ok(rig.exists(session.path));
  }),
);

test(
  'a copy that was resumed stays, with its side files',
  onRig(async (rig) => {
    const { session } = await crashed(rig, 'copy to a backup');
    appendAsClient(rig, session.in('backup'));
    const copied = rig.snapshot('.claude-profiles/backup/projects', '.claude-profiles/backup/file-history');
    assert.match(await rig.recover(), 'holds work that is nowhere else');
    assert.equal(rig.snapshot('.claude-profiles/backup/projects', '.claude-profiles/backup/file-history'), copied);
  }),
);

test(
  'so does one that is resumed in the instant of its withdrawal',
  onRig(async (rig) => {
    const { session } = await crashed(rig, 'copy to a backup');
    const copy = session.in('backup');
    await rig.recover(
      when(
        ({ name, path }) => name === 'rename' && path === copy,
        () => appendAsClient(rig, copy),
      ),
    );
    assert.is(rig.read(copy), rig.read(session.path) + LATE_LINE);
  }),
);

for (const name of ['copy to a backup', 'update a backup', 'protect', 'protect, across disks']) {
  test(
    `after ${name} crashed, a copy stays if the built-in cleanup has taken its original`,
    onRig(async (rig) => {
      const { session } = await crashed(rig, name);
      const text = rig.read(session.path);
      rig.remove(session.path);
      await rig.recover();
      assert.ok(Object.values(rig.snapshot(...STORES)).includes(text));
      assert.equal(
        Object.keys(rig.snapshot(...STORES)).filter((path) => /\.kept-|\/\.sessionctl-/.test(path)),
        [],
      );
    }),
  );
}

for (const side of ['target', 'source']) {
  test(
    `an only copy stays when the ${side}'s folder has become a link to the other`,
    onRig(async (rig) => {
      const { session } = await crashed(rig, 'copy to a backup');
      const folders = [dirname(session.in('backup')), dirname(session.path)];
      const [link, real] = side === 'target' ? folders : folders.reverse();
      rig.remove(link);
      rig.symlink(real, link);
      const only = rig.snapshot(real);
      await rig.recover();
      assert.equal(rig.snapshot(real), only);
    }),
  );
}

for (const name of ['copy to a backup', 'undo prune']) {
  test(
    `after ${name} crashed, nothing is taken through a link that leads out of the store`,
    onRig(async (rig) => {
      const { session } = await crashed(rig, name);
      const folder = dirname(name === 'undo prune' ? session.path : session.in('backup'));
      fs.renameSync(folder, rig.path('outside'));
      rig.symlink('outside', folder);
      const outside = rig.snapshot('outside');
      assert.match(await rig.recover(), 'leads through a symbolic link');
      assert.equal(rig.snapshot('outside'), outside);
    }),
  );
}

test(
  'what was in the way of an action that crashed is not taken for its work',
  onRig(async (rig) => {
    const session = furnish(rig, [PRUNE]);
    const before = rig.snapshot('.claude');
    await rig.must('apply');
    for (const [path, text] of Object.entries(before)) rig.write(path, text, 25);
    await rig.call('undo', dieWhen(isOutcome));
    await rig.recover();
    assert.equal(rig.snapshot('.claude'), before);
    assert.ok(rig.exists(session.path));
  }),
);

test(
  'nor is what had been moved before it',
  onRig(async (rig) => {
    const { line, session } = await SCENARIOS['undo handoff --force'](rig);
    fs.renameSync(`${session.path}.bak`, session.path);
    await rig.call(line, dieWhen(isOutcome));
    await rig.recover();
    assert.ok(rig.exists(session.path));
  }),
);

for (const name of ['prune', 'prune, across disks', 'prune for good', 'archive with a safety copy']) {
  test(
    `after ${name} crashed, a stub in the session's place costs neither`,
    onRig(async (rig) => {
      const { session, before } = await crashed(rig, name);
      appendAsClient(rig, session.path);
      assert.match(await rig.recover(), 'Left as it is');
      const after = rig.snapshot(...STORES);
      const holders = Object.keys(after).filter((it) => after[it] === before[session.path.slice(rig.dir.length + 1)]);
      assert.is(holders.length, 1);
      assert.match(holders[0], name === 'prune for good' ? `${session.id}.jsonl.kept-` : '/sessionctl/');
      assert.is(rig.read(session.path), LATE_LINE);
      assert.ok(rig.exists(`${session.side}/tool-results/a.txt`));
      assert.equal(hiddenIn(rig, ...STORES), []);
      if (holders[0].includes('/trash/')) assert.ok(rig.exists(`${dirname(holders[0])}/entry.json`));
    }),
  );
}

for (const name of ['prune', 'prune for good']) {
  test(
    `after ${name} crashed, a side folder that was made anew does not keep the transcript away`,
    onRig(async (rig) => {
      const { session } = await crashed(rig, name);
      rig.write(`${session.side}/tool-results/b.txt`, 'new output');
      await rig.recover();
      assert.ok(rig.exists(session.path));
      assert.ok(Object.values(rig.snapshot(...STORES)).includes('a large output'));
      assert.is(rig.read(`${session.side}/tool-results/b.txt`), 'new output');
    }),
  );
}

test(
  'a session comes back although its project folder was removed',
  onRig(async (rig) => {
    const { session } = await crashed(rig, 'prune');
    rig.remove(dirname(session.path));
    await rig.recover();
    assert.ok(rig.exists(session.path));
  }),
);

test(
  'a restored session stays when its trash entry is gone',
  onRig(async (rig) => {
    const { session } = await crashed(rig, 'restore from the trash');
    rig.remove(TRASH);
    await rig.recover();
    assert.ok(rig.exists(session.path));
  }),
);

test(
  'a period that the user has set since is left alone',
  onRig(async (rig) => {
    await crashed(rig, 'configure');
    rig.write('dotfiles/settings.json', '{"cleanupPeriodDays": 365}');
    assert.not.match(await rig.recover(), 'Left');
    assert.is(rig.read('dotfiles/settings.json'), '{"cleanupPeriodDays": 365}');
  }),
);

test(
  'a memory that was edited since stays',
  onRig(async (rig) => {
    const { session } = await crashed(rig, 'handoff --with-memory');
    const path = rig.write(`${session.memory('backup')}/MEMORY.md`, '- edited\n');
    await rig.recover();
    assert.is(rig.read(path), '- edited\n');
    assert.ok(Object.values(rig.snapshot(TRASH)).includes('- another note\n'));
  }),
);

for (const [moment, isIt, comesBack] of [
  ['before its outcome', isOutcome, true],
  ['before it deleted', ({ name, path }) => isDeletion(name) && path.endsWith('.old'), false],
]) {
  test(
    `a run that crashed ${moment} waits for a disk that has gone, while others go on`,
    onRig(async (rig) => {
      const profiles = { away: rig.mkdir('disk') };
      const session = rig.session({ root: 'disk', age: 25 });
      rig.policy({ builtinCleanup: 'leave', profiles, rules: [] });
      await rig.must('apply');
      rig.policy({ builtinCleanup: 'leave', profiles, rules: [{ ...PRUNE, permanent: true }] });
      await rig.call('apply', dieWhen(isIt));
      fs.renameSync(profiles.away, rig.path('unplugged'));
      rig.mkdir('disk');

      const other = rig.session({ age: 25 });
      assert.match((await rig.must('apply')).output, `Left for a later run: ${profiles.away} is offline`);
      assert.not(rig.exists(other.path));
      rig.session({ age: 25 });
      assert.not.match((await rig.must('apply')).output, 'cut short');

      fs.renameSync(rig.path('unplugged'), profiles.away);
      await rig.recover();
      assert.is(rig.exists(session.path), comesBack);
      assert.equal(hiddenIn(rig, 'disk'), []);
    }),
  );
}

test(
  'a disk that goes in the middle of an action is tidied when it is back',
  onRig(async (rig) => {
    furnish(rig, [handoff('move')]);
    const [before, backup] = [rig.snapshot('.claude'), rig.path('.claude-profiles/backup')];
    const isPlacing = ({ name, path }) => name === 'link' && path.includes('/backup/projects/');
    const { output } = await rig.call(
      'apply',
      when(isPlacing, () => fs.renameSync(backup, rig.path('unplugged'))),
    );
    assert.match(output, 'handoff interrupted');
    assert.equal(rig.snapshot('.claude'), before);
    fs.renameSync(rig.path('unplugged'), backup);
    await rig.recover();
    assert.equal(hiddenIn(rig, backup), []);
  }),
);

test(
  'while an action cannot be taken back, its trash entry does not expire',
  onRig(async (rig) => {
    const { session } = await SCENARIOS.prune(rig);
    const before = rig.observe();
    await rig.call('apply', dieWhen(isOutcome));
    const policy = rig.read(POLICY);
    rig.policy([]);
    const broken = ({ to, name }) => {
      if (to === session.path) throw systemError('EIO', name);
    };
    assert.match((await atClock(20, () => rig.call('apply', broken))).output, /expire skipped .* interrupted action/);
    await atClock(20, () => rig.must('apply'));
    assert.ok(rig.exists(session.path));
    rig.policy(policy);
    assertInvariant(before, rig.observe());
  }),
);

test(
  'nor is the copy withdrawn that it rests on',
  onRig(async (rig) => {
    const { session } = await crashed(rig, 'move to a backup');
    const broken = ({ to, name }) => {
      if (to === session.path) throw systemError('EIO', name);
    };
    assert.match(await rig.recover(broken), 'Left for a later run');
    assert.ok(rig.exists(session.in('backup')));
    await rig.recover();
    assert.ok(rig.exists(session.path));
  }),
);

test.run();
