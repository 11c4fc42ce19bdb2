import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH } from '../../support/home.js';
import { json } from './outputs.js';

const clear = (home, { id }) => json(home, `clear code/app -s ${id} -y`).summary.run;

test(
  'each undo goes one run further back, past upkeep; a number picks a run',
  inHome((home) => {
    assert.match(home.ok('undo'), 'nothing to undo');
    const sessions = [home.session(), home.session(), home.session()];
    home.session();
    const present = () => sessions.map(({ path }) => home.exists(path));
    const [first] = sessions.map((session) => clear(home, session));
    home.policy({ builtinCleanup: 'leave', rules: [{ name: 'all', action: 'retain' }] });
    assert.ok(home.json('apply').summary.done > 0);

    assert.match(home.ok('undo --dry-run'), 'Would undo 1 action of run 3');
    assert.equal(present(), [false, false, false]);
    json(home, 'undo');
    assert.equal(present(), [false, false, true]);
    const { run } = json(home, `undo ${first}`).summary;
    assert.equal(present(), [true, false, true]);
    home.ok('undo');
    assert.equal(present(), [true, true, true]);

    assert.match(home.ok('undo'), 'nothing to undo');
    assert.match(home.ok(`undo ${first}`), 'is left to undo');
    assert.match(home.exits(2, `undo ${run}`).stderr, 'is an undo');
    assert.match(home.exits(2, 'undo 99').stderr, 'there is no run 99');
  }),
);

test(
  'a transcript that was started in its place is not overwritten, and the others come back',
  inHome((home) => {
    const [taken, free] = [home.session({ turns: 2 }), home.session()];
    const old = home.read(taken.path);
    home.ok('clear code/app -a -y');
    const newer = home.read(home.session({ id: taken.id, prompts: ['newer'] }).path);
    assert.match(home.exits(3, 'undo').stderr, 'is in the way');
    assert.equal([home.read(taken.path), home.exists(free.path)], [newer, true]);
    assert.ok(Object.values(home.snapshot(TRASH)).includes(old));
  }),
);

test(
  'a handed-off copy that has been continued stays',
  inHome((home) => {
    const session = home.session();
    home.mkdir('.claude-profiles/work');
    home.ok(`handoff work ${session.id}`);
    home.resume({ ...session, path: session.in('work') }, 'newer work');
    home.exits(3, 'undo');
    assert.match(home.read(session.in('work')), 'newer work');
  }),
);

test(
  'a copy that has become the last one stays',
  inHome((home) => {
    const session = home.session();
    home.mkdir('.claude-profiles/work');
    home.ok(`handoff work ${session.id} --copy`);
    home.remove(session.path);
    home.exits(3, 'undo');
    assert.ok(home.exists(session.in('work')));
  }),
);

test(
  'undoing a restore puts the session back in the trash, unless it has been continued',
  inHome((home) => {
    const session = home.session({ age: 100, files: { 'SIDE/a': 'a' } });
    const before = home.snapshot();
    clear(home, session);
    home.ok(`restore ${session.id}`);
    home.ok('undo');
    assert.equal(home.snapshot(), {});
    home.ok(`restore ${session.id}`);
    assert.equal(home.snapshot(), before);
    home.resume(session, 'newer work');
    assert.match(home.exits(3, 'undo').stdout, 'has changed since it was restored');
    assert.match(home.read(session.path), 'newer work');
  }),
);

test(
  'after the trash was emptied it says so, in a dry run too, and does not reach for an earlier run',
  inHome((home) => {
    const [earlier, last] = [home.session(), home.session()];
    for (const session of [earlier, last]) clear(home, session);
    const { run } = json(home, `trash empty --session ${last.id} -y`).summary;
    for (const command of ['undo -n', 'undo']) assert.match(home.exits(3, command).stdout, 'have left the trash');
    assert.match(home.exits(3, `undo ${run}`).stdout, 'deleted for good');
    assert.not(home.exists(earlier.path));
  }),
);

test(
  'nothing is written where an unplugged profile was',
  inHome((home) => {
    const session = home.session({ root: 'disk/claude' });
    home.policy({ profiles: { disk: home.path('disk/claude') }, rules: [] });
    clear(home, session);
    renameSync(home.path('disk'), home.path('unplugged'));
    for (const command of ['undo', `restore ${session.id}`])
      assert.match(home.exits(3, command).stdout, 'disk is offline');
    assert.not(home.exists('disk'));
    renameSync(home.path('unplugged'), home.path('disk'));
    home.ok('undo');
    assert.ok(home.exists(session.path));
  }),
);

test.run();
