// The disk changes between the plan and the action, or in the middle of one.
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TRASH, VAULT } from '../support/home.js';
import { isLogged, when } from './hooks.js';
import { onRig } from './rig.js';
import { appendAsClient, ARCHIVE, furnish, handoff, LATE_LINE, PRUNE, RETAIN, SCENARIOS } from './scenarios.js';

const SWEEP = { name: 'sweep', action: 'sweep', what: ['traces'] };
const FOR_GOOD = { ...PRUNE, permanent: true };

/** Runs a line with `meddle` before the first call that `isIt`, and returns the profile as `meddle` left it. */
async function race(rig, isIt, meddle, line = 'apply') {
  let left;
  const result = await rig.call(
    line,
    when(isIt, (call) => {
      meddle(call);
      left = rig.snapshot('.claude');
    }),
  );
  assert.ok(left, 'the moment never came');
  return { ...result, left };
}

const MEDDLINGS = {
  'a line is appended': (rig, { path }) => appendAsClient(rig, path),
  'a client resumes it': (rig, session) => rig.open(session),
  'a side file is added': (rig, { side }) => rig.write(`${side}/tool-results/b.txt`, 'new output'),
  'the transcript is rewritten with its size and mtime kept': (rig, { path }) => {
    const { mtimeMs } = fs.statSync(path);
    fs.writeFileSync(path, rig.read(path).replaceAll(/"timestamp":"\d/g, '"timestamp":"3'));
    fs.utimesSync(path, mtimeMs / 1000, mtimeMs / 1000);
  },
};

for (const rule of [PRUNE, FOR_GOOD, ARCHIVE, handoff('move')]) {
  for (const [what, meddle] of Object.entries(MEDDLINGS)) {
    test(
      `${rule.name}${rule.permanent ? ' for good' : ''} skips a session whole when ${what} after the plan`,
      onRig(async (rig) => {
        const session = furnish(rig, [rule]);
        const other = rig.session({ age: 20 });
        const { code, output, left } = await race(rig, isLogged, () => meddle(rig, session));
        assert.is(code, 0, output);
        assert.match(output, /(?:prune|archive|retire) skipped/);
        delete left[other.path.slice(rig.dir.length + 1)];
        assert.equal(rig.snapshot('.claude'), left);
      }),
    );
  }

  test(
    `${rule.name}${rule.permanent ? ' for good' : ''} puts a session back when a client opens it as it goes`,
    onRig(async (rig) => {
      const session = furnish(rig, [rule]);
      const before = rig.snapshot('.claude/projects', '.claude/file-history');
      const isGoing = ({ name, path }) => name === 'rename' && path === session.path;
      assert.match((await race(rig, isGoing, () => rig.open(session))).output, 'skipped a running client');
      assert.equal(rig.snapshot('.claude/projects', '.claude/file-history'), before);
      assert.equal(rig.snapshot(TRASH), {});
    }),
  );
}

test(
  'an archive skips a session whose safety copy followed a line without a timestamp',
  onRig(async (rig) => {
    const { session } = await SCENARIOS['archive with a safety copy'](rig);
    const { output, left } = await race(rig, isLogged, () => fs.appendFileSync(session.path, '{"type":"mode"}\n'));
    assert.match(output, 'archive skipped');
    assert.equal(rig.snapshot('.claude'), left);
  }),
);

for (const [what, meddle] of Object.entries({
  'its session is created': (rig, { id }) => rig.session({ id, project: 'code/other' }),
  'its session is created in another profile': (rig, { id }) => rig.session({ id, profile: 'backup' }),
  'a client starts its session': (rig, session) => rig.open(session),
})) {
  test(
    `a trace stays when ${what} after the plan`,
    onRig(async (rig) => {
      const session = furnish(rig, [SWEEP]);
      rig.write(`.claude/jobs/${session.id.slice(0, 8)}/state`, 'a job', 25);
      rig.remove(session.path);
      const { left } = await race(rig, isLogged, () => meddle(rig, session));
      assert.equal(rig.snapshot('.claude'), left);
    }),
  );
}

for (const text of ['', 'a new session\n']) {
  for (const name of ['copy to a backup', 'restore from the trash', 'restore from the trash, across disks']) {
    test(
      `${name} never replaces a transcript of ${text.length} bytes that appears at the last instant`,
      onRig(async (rig) => {
        const { line, session } = await SCENARIOS[name](rig);
        const path = line === 'apply' ? session.in('backup') : session.path;
        const trash = rig.snapshot(TRASH);
        await race(
          rig,
          ({ to }) => to === path,
          () => rig.write(path, text),
          line,
        );
        assert.is(rig.read(path), text);
        assert.not(rig.exists(path.replace('.jsonl', '')));
        assert.equal(rig.snapshot(TRASH), trash);
        assert.ok(rig.records().some(({ outcome, detail }) => outcome === 'skipped' && /in the way/.test(detail)));
      }),
    );
  }
}

const isCopying = ({ name, path }) =>
  name === 'writeFile' && path.includes('/backup/projects/') && !path.includes('tool-');

test(
  'a transcript that grows during its copy is copied as it was, and stays',
  onRig(async (rig) => {
    const session = furnish(rig, [handoff('move')]);
    const text = rig.read(session.path);
    assert.match((await race(rig, isCopying, () => appendAsClient(rig, session.path))).output, 'retire skipped');
    assert.equal([rig.read(session.in('backup')), rig.read(session.path)], [text, text + LATE_LINE]);
  }),
);

for (const [what, isIt, meddle] of [
  ['rewritten', isCopying, (rig, path) => fs.writeFileSync(path, rig.read(path).replace('prompt', 'PROMPT'))],
  [
    'cut short',
    ({ name, path }) => name === 'open' && /backup\/projects\/[^/]+\/[^/]+\.new$/.test(path),
    (_, path) => fs.truncateSync(path, 10),
  ],
  ['deleted', isLogged, (rig, path) => rig.remove(path)],
]) {
  test(
    `a transcript that is ${what} during its copy leaves no copy`,
    onRig(async (rig) => {
      const session = furnish(rig, [handoff('move')]);
      const { output, left } = await race(rig, isIt, () => meddle(rig, session.path));
      assert.match(output, 'retire skipped it waits for an action (handoff)');
      assert.equal(rig.snapshot('.claude'), left);
      assert.equal(Object.keys(rig.snapshot('.claude-profiles')), ['.claude-profiles/backup/.sessionctl.json']);
    }),
  );
}

for (const [what, meddle] of Object.entries({
  'is deleted': (rig, copy) => rig.remove(copy),
  'is damaged': (rig, copy) => rig.write(copy, 'x'.repeat(5000)),
  'is cut short': (rig, copy) => fs.truncateSync(copy, 10),
  'turns out to be the session itself, through a link': (rig, copy, { path }) => {
    rig.remove(dirname(copy));
    rig.symlink(dirname(path), dirname(copy));
  },
})) {
  test(
    `a session that may go for its backup's sake stays when that ${what}`,
    onRig(async (rig) => {
      const session = furnish(rig, [handoff('copy')]);
      await rig.must('apply');
      rig.policy({ builtinCleanup: 'leave', rules: [{ ...FOR_GOOD, match: { backedUpIn: 'backup' } }] });
      const { output, left } = await race(rig, isLogged, () => meddle(rig, session.in('backup'), session));
      assert.match(output, /prune skipped .* does not hold all/);
      assert.equal(rig.snapshot('.claude'), left);
    }),
  );

  test(
    `an archive leaves a session where it is when its safety copy ${what}`,
    onRig(async (rig) => {
      const name = what.includes('link') ? 'archive with a safety copy' : 'archive with a safety copy, across disks';
      const { session } = await SCENARIOS[name](rig);
      const copy = session.path.replace('.claude', `${VAULT}/default`);
      const { output, left } = await race(rig, isLogged, () => meddle(rig, copy, session));
      assert.match(output, 'archive skipped');
      assert.equal(rig.snapshot('.claude'), left);
    }),
  );
}

for (const [moment, isIt] of Object.entries({
  'after the plan': isLogged,
  'after the checks have begun': ({ name, path }) => name === 'mkdir' && path.includes('/trash/'),
})) {
  for (const which of ['project', 'side']) {
    test(
      `nothing is removed through the ${which} folder when it becomes a link ${moment}`,
      onRig(async (rig) => {
        const session = furnish(rig, [PRUNE]);
        const folder = which === 'side' ? session.side : dirname(session.path);
        let outside;
        const { output, left } = await race(rig, isIt, () => {
          fs.renameSync(folder, rig.path('outside'));
          rig.symlink('outside', folder);
          outside = rig.snapshot('outside');
        });
        assert.match(output, 'prune skipped');
        assert.equal([rig.snapshot('outside'), rig.snapshot('.claude')], [outside, left]);
      }),
    );
  }
}

test(
  'nothing is written through a folder of the target that becomes a link after the plan',
  onRig(async (rig) => {
    const session = furnish(rig, [handoff('move')]);
    rig.mkdir('outside');
    const { left } = await race(rig, isLogged, () => rig.symlink('outside', dirname(session.in('backup'))));
    assert.equal([fs.readdirSync(rig.path('outside')), rig.snapshot('.claude')], [[], left]);
  }),
);

test(
  'nothing is written to the mount point of a disk that goes after the plan',
  onRig(async (rig) => {
    furnish(rig, []);
    const disk = rig.mkdir('disk');
    rig.policy({ builtinCleanup: 'leave', profiles: { backup: disk }, rules: [] });
    await rig.must('apply');
    rig.write('disk/.sessionctl.json', '{"format":1,"backup":true}\n');
    rig.policy({ builtinCleanup: 'leave', profiles: { backup: disk }, rules: [handoff('move')] });
    const written = [];
    const unplug = when(isLogged, () => rig.remove('disk/.sessionctl.json'));
    const { output } = await rig.call('apply', (call) => {
      unplug(call);
      if (call.changes && call.path.startsWith(disk)) written.push(call.path);
    });
    assert.match(output, /handoff skipped .* is gone/);
    assert.equal(written, []);
  }),
);

for (const [moment, isIt, text] of [
  ['after the plan', isLogged, '{"cleanupPeriodDays": 7}'],
  ['while it is replaced', ({ name }) => name === 'chown', '{"cleanupPeriodDays": 45, "theme": "dark"}'],
]) {
  test(
    `an edit of settings.json ${moment} is kept`,
    onRig(async (rig) => {
      await SCENARIOS.configure(rig);
      const { output } = await race(rig, isIt, () => rig.write('dotfiles/settings.json', text));
      assert.match(output, 'configure skipped');
      assert.equal(rig.snapshot('dotfiles'), { 'dotfiles/settings.json': text });
    }),
  );
}

test(
  'a settings.json that appears at the last instant is kept',
  onRig(async (rig) => {
    await SCENARIOS['configure without a settings file'](rig);
    const path = rig.path('.claude/settings.json');
    await race(
      rig,
      ({ to }) => to === path,
      () => rig.write(path, '{"theme":"dark"}'),
    );
    assert.is(rig.read(path), '{"theme":"dark"}');
  }),
);

test(
  'undo keeps a settings.json that it made, once that holds more',
  onRig(async (rig) => {
    const { line } = await SCENARIOS['undo configure without a settings file'](rig);
    rig.write('.claude/settings.json', '{"cleanupPeriodDays": 36500,"theme":"dark"}\n');
    await rig.must(line);
    assert.is(rig.read('.claude/settings.json'), '{"theme":"dark"}\n');
  }),
);

test(
  'undo keeps an empty settings.json that it did not make, with its mode',
  onRig(async (rig) => {
    await SCENARIOS['configure without a settings file'](rig);
    fs.chmodSync(rig.write('.claude/settings.json', '{}\n'), 0o640);
    await rig.must('apply');
    await rig.must('undo');
    assert.is(rig.read('.claude/settings.json'), '{}\n');
    assert.is(fs.statSync(rig.path('.claude/settings.json')).mode & 0o777, 0o640);
  }),
);

test(
  'undo keeps a merged memory that has been edited since',
  onRig(async (rig) => {
    const { line, session } = await SCENARIOS['undo handoff --with-memory'](rig);
    const path = rig.write(`${session.memory('backup')}/MEMORY.md`, '- edited\n');
    assert.is((await rig.call(line)).code, 3);
    assert.is(rig.read(path), '- edited\n');
  }),
);

test(
  'a safety copy is not replaced by a stub that appears after the plan',
  onRig(async (rig) => {
    const { session } = await SCENARIOS['protect, across disks'](rig);
    await rig.must('apply');
    const vault = rig.snapshot(VAULT);
    rig.resume(session, 'more', 15);
    rig.policy({ builtinCleanup: 'leave', rules: [RETAIN] });
    assert.match((await race(rig, isLogged, () => rig.write(session.path, LATE_LINE))).output, 'protect skipped');
    assert.equal(rig.snapshot(VAULT), vault);
  }),
);

test(
  'a signal lets the action at hand finish, and starts no other',
  onRig(async (rig) => {
    const sessions = [furnish(rig, []), ...Array.from({ length: 69 }, () => rig.session({ age: 20 }))];
    rig.policy({ builtinCleanup: 'leave', safety: { maxPrune: 100 }, rules: [PRUNE] });
    const controller = new AbortController();
    const isGoing = ({ name, path }) => name === 'rename' && path.endsWith('.jsonl');
    const { code } = await rig.call(
      'apply',
      when(isGoing, () => controller.abort()),
      { signal: controller.signal },
    );
    assert.is(code, 1);
    assert.is(sessions.filter(({ path }) => !rig.exists(path)).length, 1);
    assert.is(await rig.recover(), '');
  }),
);

test.run();
