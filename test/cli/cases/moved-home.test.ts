// A home is renamed or copied, or a profile moves. Nothing is written where it was.
import { execFileSync } from 'node:child_process';
import { readdirSync, renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fixtureOf, MADE_AT, NEUTRAL_HOME, relocated } from '../../executor/fixture.js';
import { Home, inHome, ROOT, STATE, TRASH, VAULT } from '../../support/home.js';
import { DAY, uuidOf } from '../../support/transcripts.js';

const PRUNE = { name: 'old', action: 'prune', match: { olderThan: '10d' } };
const KEEP = { name: 'keep', action: 'retain', match: { named: true } };
const FILES = { 'SIDE/tool-results/a.txt': 'output', 'file-history/ID/a@v1': 'before' };

/** The test gets a home, and a folder around it. */
const inOldHome = (body) => inHome((disk) => body(new Home(disk.mkdir('old')), disk));

const MOVES = {
  renamed(old, disk) {
    renameSync(old.dir, disk.path('new'));
    return new Home(disk.path('new'));
  },
  copied(old, disk) {
    execFileSync('cp', ['-a', old.dir, disk.path('new')]);
    return new Home(disk.path('new'));
  },
};

/** Runs `body` in the home's new place, and checks that the old one stays as it was, or away. */
function afterMove(move, old, disk, body) {
  const home = move(old, disk);
  const picture = () => [disk.snapshot('old'), disk.exists('old') && readdirSync(old.dir, { recursive: true }).sort()];
  const before = picture();
  body(home);
  assert.equal(picture(), before);
}

for (const [how, move] of Object.entries(MOVES)) {
  test(
    `${how}: restore puts a pruned session in today's profile, even without the state folder`,
    inOldHome((old, disk) => {
      const sessions = [old.session({ age: 20, files: FILES }), old.session({ age: 20 })];
      const before = old.snapshot('.claude');
      old.policy([PRUNE]);
      old.ok('apply');
      afterMove(move, old, disk, (home) => {
        home.ok(`restore ${sessions[0].id}`);
        home.remove(STATE);
        home.ok(`restore ${sessions[1].id}`);
        assert.equal(home.snapshot('.claude'), before);
      });
    }),
  );

  test(
    `${how}: undo takes back a prune, an archive, a handoff and a takeover`,
    inOldHome((old, disk) => {
      old.write('.claude/settings.json', '{"cleanupPeriodDays":60}');
      for (const branch of ['prune', 'archive', 'move']) old.session({ age: 20, branch, files: FILES });
      old.session({ name: 'kept' });
      const before = old.snapshot('.claude');
      old.policy([
        KEEP,
        { name: 'a', action: 'prune', match: { branch: 'prune' } },
        { name: 'b', action: 'archive', match: { branch: 'archive' } },
        { name: 'c', action: 'handoff', to: 'backup', mode: 'move', match: { branch: 'move' } },
      ]);
      old.mkdir('.claude-profiles/backup');
      old.ok('apply');
      afterMove(move, old, disk, (home) => {
        assert.not.match(home.run('doctor').output, 'former archive');
        assert.is(home.json('apply --dry-run').summary.cleanup[0].formerDays, 60);
        home.ok('undo');
        assert.equal(home.snapshot('.claude', '.claude-profiles'), before);
      });
    }),
  );

  test(
    `${how}: a run that was killed is taken back, and the trash expires, in today's home`,
    inOldHome((old, disk) => {
      const session = old.session({ age: 20, files: FILES });
      const before = old.snapshot('.claude');
      old.policy([PRUNE]);
      const env = { FAULT: JSON.stringify({ at: 0, matching: 'rename .*/file-history/' }) };
      old.run('apply', { env, node: ['--import', `${ROOT}/test/executor/preload.js`] });
      assert.not(old.exists(session.path));
      afterMove(move, old, disk, (home) => {
        assert.match(home.run('undo').output, '1 unfinished action taken back');
        assert.equal(home.snapshot('.claude'), before);
        home.ok('apply');
        home.ok('apply', { days: 15 });
        assert.equal(home.snapshot(TRASH), {});
      });
    }),
  );

  test(
    `${how}: a profile that only the vault knows, and a relinked project, are looked for in today's home`,
    inOldHome((old, disk) => {
      const kept = old.session({ name: 'kept', profile: 'work' });
      const moved = old.session({ project: 'code/was', orphan: true });
      old.policy([KEEP]);
      old.ok('apply');
      old.ok(['relink', moved.cwd, old.mkdir('code/is')]);
      old.remove('.claude-profiles/work');
      afterMove(move, old, disk, (home) => {
        home.ok('restore --vanished');
        assert.ok(home.exists(kept.path.replace(old.dir, home.dir)));
        assert.is(home.json(`explain ${moved.id}`).sessions[0].session.project, home.path('code/is'));
      });
    }),
  );

  const days = (MADE_AT - Date.now()) / DAY + 1;
  const [pruned, archived, vanished, copied, restored, halfPruned] = [0, 1, 2, 3, 4, 5].map(uuidOf);
  const inFixture = (body) =>
    inOldHome((old, disk) => {
      old.now = MADE_AT;
      const files = relocated(new Home(`${ROOT}${fixtureOf(1)}`).snapshot('.'), NEUTRAL_HOME, old.dir);
      for (const [path, text] of Object.entries(files)) old.write(path, Buffer.from(text, 'latin1'), 12);
      afterMove(move, old, disk, body);
    });
  const idsIn = (home, root) =>
    Object.keys(home.snapshot(`${root}/projects`))
      .flatMap((path) => /([^/]+)\.jsonl$/.exec(path)?.[1] ?? [])
      .sort();

  test(
    `${how}: what version 0.1 stored is recovered and restored`,
    inFixture((home) => {
      const { output } = home.exits(0, `restore ${pruned} ${archived} --vanished`, { days });
      assert.match(output, 'Run 3 was cut short. 1 unfinished action');
      assert.equal(idsIn(home, '.claude'), [pruned, archived, vanished, copied, restored, halfPruned].sort());
      assert.is(home.json('apply --dry-run', { days }).summary.cleanup[0].formerDays, 60);
    }),
  );

  test(
    `${how}: the runs of version 0.1 are undone`,
    inFixture((home) => {
      home.ok('undo 2', { days });
      home.run('undo 1', { days });
      assert.equal(idsIn(home, '.claude'), [pruned, archived, copied, halfPruned].sort());
      assert.equal(idsIn(home, '.claude-profiles/backup'), []);
      assert.is(home.read('.claude/settings.json'), '{ "cleanupPeriodDays": 60 }\n');
    }),
  );

  test(
    `${how}: the trash of version 0.1 is restored without the state folder`,
    inFixture((home) => {
      home.remove(STATE);
      home.ok(`restore ${pruned}`, { days });
      assert.ok(idsIn(home, '.claude').includes(pruned));
    }),
  );
}

test(
  'a declared profile is found by its name after a move, and by its path after a new name',
  inOldHome((home, disk) => {
    const [first, second] = [0, 1].map(() => home.session({ age: 20, root: disk.path('a') }));
    home.policy({ profiles: { work: disk.path('a') }, rules: [PRUNE] });
    home.ok('apply');
    home.policy({ profiles: { job: disk.path('a') }, rules: [] });
    home.ok(`restore ${first.id}`);
    assert.ok(home.exists(first.path));

    renameSync(disk.path('a'), disk.path('b'));
    home.policy({ profiles: { work: disk.path('b') }, rules: [] });
    home.ok(`restore ${second.id}`);
    assert.ok(home.exists(second.path.replace(disk.path('a'), disk.path('b'))));
    assert.not(disk.exists('a'));
  }),
);

test(
  'what came from a profile that is not known today stays in the trash',
  inOldHome((home, disk) => {
    const { id } = home.session({ age: 20, root: disk.path('a') });
    home.policy({ profiles: { work: disk.path('a') }, rules: [PRUNE] });
    home.ok('apply');
    home.policy([]);
    disk.remove('a');
    const before = home.snapshot(TRASH, VAULT);
    for (const line of [`restore ${id}`, 'undo']) assert.match(home.exits(3, line).output, /in\s+no\s+profile/);
    assert.not(disk.exists('a'));
    assert.equal(home.snapshot(TRASH, VAULT), before);
  }),
);

for (const rules of [[PRUNE], [KEEP, PRUNE]])
  test(
    `a profile whose folder was renamed is not made again, ${rules.length > 1 ? 'with' : 'without'} a part in the vault`,
    inHome((home) => {
      const { id } = home.session({ age: 20, profile: 'work' });
      home.session({ name: 'kept', profile: 'work' });
      home.policy(rules);
      home.ok('apply');
      renameSync(home.path('.claude-profiles/work'), home.path('.claude-profiles/job'));
      for (const line of [`restore ${id}`, 'undo']) assert.match(home.exits(3, line).output, /in\s+no\s+profile/);
      assert.not(home.exists('.claude-profiles/work'));
    }),
  );

test.run();
