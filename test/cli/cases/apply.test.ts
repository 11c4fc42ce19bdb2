// The flags of `apply`, its safety limit, and what becomes of the trash.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH } from '../../support/home.js';
import { DAY } from '../../support/transcripts.js';

const OLD = { name: 'old', action: 'prune', match: { olderThan: '30d' } };

const left = (home, sessions) => sessions.map(({ path }) => home.exists(path));

test(
  'a first run that selects 950 of 1,000 sessions removes none',
  inHome((home) => {
    for (let at = 0; at < 1000; at++) home.session({ age: at < 950 ? 40 : 5 });
    home.policy([OLD]);
    const before = home.snapshot();
    const { summary, blocked } = home.json('apply --dry-run', { code: 3 });
    assert.equal(summary.overLimit, [{ rule: null, profile: 'default', prunes: 950, sessions: 1000, limit: '50%' }]);
    assert.is(blocked.length, 950);
    assert.match(home.exits(3, 'apply').stdout, '--allow-over-limit');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'past the limit, protection and expiry still run; --allow-over-limit goes on',
  inHome((home) => {
    home.session({ age: 40 });
    home.policy([OLD]);
    home.ok('apply');
    const trash = home.snapshot(TRASH);

    const sessions = [home.session({ age: 40 }), home.session({ age: 40 }), home.session({ age: 40, name: 'mine' })];
    home.policy({ safety: { maxPrune: 1 }, rules: [OLD, { name: 'named', action: 'retain', match: { named: true } }] });
    const { actions } = home.json('apply', { code: 3, days: 20 });
    assert.equal(actions.map(({ type }) => type).sort(), ['configure', 'expire', 'mark', 'protect']);
    assert.not(Object.keys(trash).some(home.exists));
    assert.equal(left(home, sessions), [true, true, true]);

    home.ok('apply --allow-over-limit', { days: 20 });
    assert.equal(left(home, sessions), [false, false, true]);
  }),
);

test(
  '--rule carries out one rule, under every protection',
  inHome((home) => {
    const sessions = [
      home.session({ age: 40 }),
      home.session({ age: 40, name: 'mine' }),
      home.session({ project: 'code/gone', orphan: true }),
    ];
    home.policy([
      OLD,
      { name: 'orphans', action: 'prune', match: { orphaned: true } },
      { name: 'named', action: 'retain', match: { named: true } },
    ]);
    assert.equal(
      home.json('apply --rule old').actions.map(({ type, rule }) => [type, rule]),
      [['prune', 'old']],
    );
    assert.equal(left(home, sessions), [false, true, true]);
    assert.match(home.exits(2, 'apply --rule orphan').stderr, '"orphans"');
  }),
);

test(
  '--exit-code tells a dry run with work from one without',
  inHome((home) => {
    const session = home.session({ age: 40 });
    home.policy([OLD]);
    home.exits(4, 'apply --dry-run --exit-code');
    assert.match(home.exits(2, 'apply --exit-code').stderr, '--dry-run');
    assert.ok(home.exists(session.path));
    home.ok('apply');
    home.ok('apply --dry-run --exit-code');
  }),
);

test(
  'with no policy yet, a dry run previews the starter and a real run points to init',
  inHome((home) => {
    home.session({ age: 400, orphan: true });
    const before = home.snapshot();
    assert.match(home.ok('apply --dry-run'), 'starter policy');
    assert.match(home.exits(2, 'apply').stderr, 'sessionctl init');
    assert.equal(home.snapshot(), before);
    assert.not(home.exists('.local'));
  }),
);

test(
  'what undo restores is held through the next nights, with the date on which that ends',
  inHome((home) => {
    const session = home.session({ age: 40 });
    home.policy([OLD]);
    home.ok('apply');
    const earliest = Date.now();
    home.ok('undo');
    const ends = [earliest, Date.now()].map((time) => new Date(time + 14 * DAY).toISOString().slice(0, 10));

    const [{ verdict, reason }] = home.json('apply', { days: 1 }).sessions;
    assert.is(verdict, 'held');
    assert.ok(
      ends.some((day) => reason.includes(day)),
      reason,
    );
    assert.ok(home.exists(session.path));
    home.ok('apply', { days: 15 });
    assert.not(home.exists(session.path));
  }),
);

test(
  'the trash is emptied by the first run after its time, as a planned action',
  inHome((home) => {
    home.session({ age: 40 });
    home.policy({ safety: { trashFor: '7d' }, rules: [OLD] });
    const { trashedBytes } = home.json('apply').summary;
    assert.equal(home.json('apply', { days: 6 }).actions, []);
    assert.equal(
      home.json('apply --dry-run', { days: 8 }).actions.map(({ type, bytes, effect }) => [type, bytes, effect]),
      [['expire', trashedBytes, 'freed']],
    );
    assert.is(Object.keys(home.snapshot(TRASH)).length, 2);
    home.ok('apply', { days: 8 });
    assert.equal(home.snapshot(TRASH), {});
  }),
);

test.run();
