// Taking over from Claude Code's own cleanup.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { cleanupTimeOf, periodsLeft } from '../../src/actions/builtin-cleanup-dates.js';
import { archive, BACKUP, copyTo, moveTo, OLD, old, prune, retain, sweep } from '../support/planning/rules.js';
import { DAY, NOW, planInputFor } from '../support/planning/scene.js';
import { headLines, planFor, steps, table } from '../support/planning/table.js';

const period = (days, more) => ({ cleanup: { days, ...more } });
const profiles = { default: period(30), backup: BACKUP };

/** With a period of 30 days: a rule or a session, and why the cleanup would get ahead of it. */
const CAUSES = [
  [retain({ named: true }), 'the rule "r" retains sessions'],
  [retain([{ profile: 'backup' }, { profile: ['backup', 'default'] }]), 'the rule "r" retains sessions'],
  [retain({ profile: 'backup' }), null],
  [prune(undefined, { maxCount: 9, per: 'all' }), 'the rule "r" keeps sessions within a budget'],
  [old, null],
  [prune({ orphaned: true }), null],
  [prune([{ olderThan: '31d' }, { olderThan: '5d', named: true }]), 'the rule "r" waits 31d'],
  [prune({ olderThan: '5d', missingFor: '40d' }), 'the rule "r" waits 40d'],
  [prune({ named: false }, { except: { newerThan: '50d' } }), 'the rule "r" waits 50d'],
  [prune({ named: false }, { except: { turns: { min: 9 } } }), 'the rule "r" makes an exception'],
  [prune({ named: false }, { except: { newerThan: '5d' } }), null],
  [prune(OLD, { except: [{ newerThan: '5d' }, { named: true }] }), 'the rule "r" makes an exception'],
  [archive({ named: false }, { except: { turns: { min: 9 } } }), null],
  [copyTo('usb'), 'the rule "r" may have to wait for a disk'],
  [prune([{ orphaned: true }, { backedUpIn: 'backup' }]), 'the rule "r" waits for a backup'],
  [prune({ backedUpIn: 'backup' }), 'the rule "r" waits for a backup'],
  [prune({ olderThan: '1y', archived: true }), null],
  [prune({ olderThan: '1y', archived: false }), 'the rule "r" waits 1y'],
  [archive({ olderThan: '29d' }), null],
  [archive(OLD), 'the rule "r" waits 30d'],
  [copyTo('backup', OLD), 'the rule "r" waits 30d'],
  [copyTo('backup'), null],
  [moveTo('default', { profile: 'backup' }), 'the rule "r" makes it a backup'],
  [sweep('traces', { olderThan: '30d' }), null],
  [sweep('traces', { olderThan: '31d' }), 'the rule "r" waits 31d'],
  [sweep('traces', { olderThan: '31d', profile: 'backup' }), null],
  [{ age: 2, mtime: 23.01 }, 'a recent session has an old mtime'],
  [{ age: 2, mtime: 23 }, null],
  [{ age: 28, mtime: 29.01 }, 'a recent session has an old mtime'],
  [{ age: 28, mtime: 29 }, null],
  [{ age: 30, mtime: 200 }, null],
  [{ age: 2, mtime: 200, standing: 'vanished', stub: 'x' }, null],
];

for (const [given, cause] of CAUSES) {
  test(`${JSON.stringify(given)}: ${cause ?? 'the cleanup is left'}`, () => {
    const scene = 'action' in given ? { rules: { r: given } } : { sessions: [{ id: 'b' }, given] };
    const [outlook] = planFor(
      planInputFor({ profiles: { ...profiles, usb: { marker: { removable: true } } }, ...scene }),
      {},
    ).cleanup;
    assert.equal([outlook.status, outlook.cause], [cause ? 'takes-over' : 'left', cause]);
  });
}

const outlooks = table((input, scene) => {
  const planned = planFor(input, scene);
  const lines = planned.cleanup.map(({ profile, status, ...facts }) =>
    [
      profile + ': ' + status,
      ...Object.entries(facts).flatMap(([key, value]) => (value === null || value === 0 ? [] : key + ' ' + value)),
    ].join(', '),
  );
  return [...lines, ...headLines(planned)];
});
const keep = retain({ id: 'f' });
const takenOver = period(36500, { formerDays: 20 });
const caches = [
  { path: '/default/debug/old', age: 30.01 },
  { path: '/default/debug/young', age: 19 },
  '/default/tasks/<e>/1',
  '/other/debug/old',
];

steps(
  'a takeover records the old period, raises it, and sweeps caches and traces in its place',
  {
    profiles: { default: period(30, { written: '30' }), other: {} },
    rules: { keep },
    leftovers: caches,
  },
  `configure in default by keep | 0 none | the built-in cleanup deletes after 30 days, but the rule "keep" retains sessions
   - write /state/cleanup/default.json {"settings":"/default/settings.json","days":30}
   - period /default/settings.json 30 → 36500
   sweep in default debug | 1 trashed | a cache, unchanged for 30d
   - trash /default/debug/old ✓
   sweep in default tasks | 1 trashed | left by sessions that are gone, unchanged for 30d
   - trash /default/tasks/e ✓
   ? sessionless e; idle e`,
);
steps(
  'it replaces an earlier record, owns a file that it makes, and checks that the disk is there',
  {
    profiles: {
      default: { ...period(30, { exists: false }), marker: { removable: true, present: true, recorded: true } },
      other: { marker: { removable: true, present: true, recorded: true } },
    },
    rules: { keep },
    files: { '/state/cleanup/default.json': 'earlier' },
  },
  `configure in default by keep | 0 none | the built-in cleanup deletes after 30 days, but the rule "keep" retains sessions
   - erase /state/cleanup/default.json earlier
   - write /state/cleanup/default.json {"settings":"/default/settings.json","days":30}
   - period /default/settings.json null → 36500 ownFile
   ? exists /default/.sessionctl.json`,
);

outlooks(
  'the plan counts what the cleanup would take, and what no longer expires',
  {
    profiles: { default: period(30) },
    rules: { keep: retain({ id: 'a', olderThan: '1d' }), drop: prune({ id: 'b', olderThan: '36h' }) },
    sessions: [
      { safe: true },
      { id: 'b' },
      { id: 'c', mtime: 30.01 },
      { id: 'd', mtime: 30 },
      { id: 'e', standing: 'archived' },
    ],
  },
  `default: takes-over, days 30, cause the rule "keep" retains sessions, atRisk 2, formerDays 30, expireAfterDays 30, unselected 2
   configure in default by keep
   prune b in default by drop`,
);
outlooks(
  'a session that a rule will take in time does expire',
  {
    profiles: { default: takenOver },
    rules: {
      later: prune({ olderThan: '10y', named: false }),
      budget: prune(undefined, { maxCount: 9, per: 'all' }),
      copy: copyTo('away'),
    },
    sessions: [
      {},
      { id: 'b', named: true },
      { id: 'c', named: true },
      { id: 'd', named: true },
      { id: 'e', running: true },
    ],
  },
  `default: taken-over, days 36500, formerDays 20, expireAfterDays 3650, unselected 3`,
);
outlooks(
  'a rule to expire the rest must not get ahead of another',
  {
    profiles: { default: takenOver },
    rules: { keep: retain({ olderThan: '1y' }), shelve: archive({ olderThan: '60d' }) },
  },
  `default: taken-over, days 36500, formerDays 20, expireAfterDays 60`,
);
outlooks(
  'later runs go on sweeping at the old period',
  {
    profiles: { default: takenOver },
    rules: { traces: sweep('traces', { profile: 'default' }), elsewhere: sweep('caches', { profile: 'other' }), old },
    leftovers: caches.slice(0, 2),
  },
  `default: taken-over, days 36500, formerDays 20, expireAfterDays 30
   sweep in default debug`,
);
outlooks(
  'a rule that sweeps the caches sets their time, and not that of the traces',
  { profiles: { default: takenOver }, rules: { r: sweep('caches', { olderThan: '1y' }), keep }, leftovers: caches },
  `default: taken-over, days 36500, formerDays 20, expireAfterDays 20
   sweep in default tasks`,
);
outlooks(
  'a period that its owner raised is theirs',
  { rules: { keep }, leftovers: caches },
  `default: left, days 36500`,
);
outlooks(
  'so is one that they lowered again',
  { profiles: { default: period(30, { formerDays: 20 }) }, leftovers: caches },
  `default: left, days 30`,
);
outlooks(
  'invalid settings stop the cleanup',
  { profiles: { default: period(undefined) }, rules: { keep }, sessions: [{}] },
  `default: off, unselected 1`,
);
outlooks(
  'a policy may opt out',
  { profiles: { default: period(30) }, rules: { keep }, policy: { builtinCleanup: 'leave' }, leftovers: caches },
  `default: opted-out, days 30, cause the rule "keep" retains sessions`,
);
outlooks(
  'a read-only file is reported',
  { profiles: { default: period(30, { obstacle: 'it is read-only' }) }, rules: { keep } },
  `default: cannot, days 30, cause the rule "keep" retains sessions`,
);
outlooks(
  'a former backup is taken over, and nothing in it is meant to expire',
  {
    profiles: { backup: { ...BACKUP, ...period(30) } },
    sessions: [{ profile: 'backup' }],
  },
  `default: left, days 36500
   backup: takes-over, days 30, cause it is a backup, atRisk 1, formerDays 30, expireAfterDays 30
   configure in backup`,
);
outlooks(
  'so is a profile whose sessions wait for a copy',
  {
    profiles: { default: period(30), backup: { availability: 'offline' } },
    rules: { copy: copyTo('backup'), old },
    sessions: [{}, { id: 'b', running: true }, { id: 'c', age: 5 }],
  },
  `default: takes-over, days 30, cause sessions wait for a copy, atRisk 2, formerDays 30, expireAfterDays 30
   configure in default`,
);
outlooks(
  'but not one whose sessions are only held',
  { profiles: { default: period(30) }, sessions: [{ running: true }] },
  `default: left, days 30, atRisk 1`,
);
outlooks(
  'a profile is configured only if it exists, or is about to',
  {
    profiles: { used: { ...period(30), exists: false, device: 2 }, unused: { ...period(30), exists: false } },
    rules: { a: copyTo('used'), b: copyTo('unused', { id: 'f' }) },
    sessions: [{}],
  },
  `default: left, days 36500, unselected 1
   used: takes-over, days 30, cause the rule "a" makes it a backup, atRisk 1, formerDays 30, expireAfterDays 30
   mark in used
   configure in used by a
   handoff a in default to used by a after #1`,
);
outlooks(
  'a settings file that two profiles share is changed once',
  {
    profiles: { default: period(30), other: period(30, { path: '/default/settings.json' }) },
    rules: { keep },
  },
  `default: takes-over, days 30, cause the rule "keep" retains sessions, formerDays 30, expireAfterDays 30
   other: takes-over, days 30, cause the rule "keep" retains sessions, formerDays 30, expireAfterDays 30
   configure in default by keep`,
);
outlooks(
  'also when only the second needs it',
  {
    profiles: { default: period(30), other: period(30, { path: '/default/settings.json' }) },
    rules: { keep: retain({ profile: 'other' }) },
  },
  `default: left, days 30
   other: takes-over, days 30, cause the rule "keep" retains sessions, formerDays 30, expireAfterDays 30
   configure in other by keep`,
);
outlooks(
  'profiles that share their projects are each configured, and swept once',
  {
    profiles: { default: period(40), alias: { ...period(30), primary: 'default' } },
    rules: { keep },
    leftovers: [{ path: '/default/debug/x', age: 35 }],
  },
  `default: takes-over, days 40, cause the rule "keep" retains sessions, formerDays 40, expireAfterDays 40
   alias: takes-over, days 30, cause the rule "keep" retains sessions, formerDays 30, expireAfterDays 30
   configure in default by keep
   configure in alias by keep`,
);
outlooks(
  'a target that shares the projects of its source makes no backup',
  {
    profiles: { default: period(30), alias: { primary: 'default' } },
    rules: { copy: copyTo('alias') },
  },
  `default: left, days 30
   alias: left, days 36500`,
);
outlooks(
  "a run of one rule takes over only for that rule's sake",
  { profiles: { default: period(30) }, rules: { keep, old }, options: { only: 'old' } },
  `default: left, days 30`,
);

outlooks(
  'each new backup is configured, for the rule that makes it one',
  {
    profiles: { one: { exists: false, ...period(30) }, two: { exists: false, ...period(30) } },
    rules: { a: copyTo('one'), b: copyTo('two') },
    sessions: [{ age: 2 }],
  },
  `default: left, days 36500, unselected 1
   one: takes-over, days 30, cause the rule "a" makes it a backup, formerDays 30, expireAfterDays 30
   two: takes-over, days 30, cause the rule "b" makes it a backup, formerDays 30, expireAfterDays 30
   mark in one
   mark in two
   configure in one by a
   configure in two by b
   handoff a in default to one by a after #1
   handoff a in default to two by b after #2
   protect a in one after #5
   protect a in two after #6`,
);
outlooks(
  'every session that a rule will reach counts as selected',
  { rules: { old }, sessions: [{ age: 2 }, { id: 'b', age: 2 }] },
  `default: left, days 36500`,
);

const sharing = (alias, age) => ({
  profiles: { default: takenOver, alias: { primary: 'default', ...alias }, apart: period(90) },
  leftovers: [{ path: '/default/debug/x', age }],
});
const swept = table((input, scene) => headLines(planFor(input, scene)));

swept("a shared store's caches wait for its longest period", sharing(period(40, { formerDays: 10 }), 39), '');
swept('and no longer', sharing(period(40, { formerDays: 50 }), 41), `sweep in default debug`);
swept('a period from before a takeover counts too', sharing(period(36500, { formerDays: 40 }), 39), '');
swept('in place of the one since', sharing(period(36500, { formerDays: 40 }), 41), `sweep in default debug`);
swept('a shorter one does not hurry them', sharing(period(5), 19), '');
swept('and a cleanup that is off keeps them', sharing(period(undefined), 400), '');

const deadlines = table((input, scene) => {
  const periods = periodsLeft(planFor(input, scene).cleanup, input.inventory);
  return input.inventory.sessions.map(
    (it) =>
      `${it.profile}/${it.id} in ${(cleanupTimeOf(it, periods.get(it.profile), input.inventory) - NOW) / DAY} days`,
  );
});

deadlines(
  'the cleanup has a day only for what is in a profile where it goes on',
  {
    profiles: {
      default: period(30),
      never: {},
      off: period(undefined),
      kept: period(30),
      usb: { ...period(30), availability: 'offline' },
    },
    rules: { keep: retain({ profile: 'kept' }) },
    sessions: [
      { age: 10 },
      { id: 'b', standing: 'archived' },
      ...['never', 'off', 'kept', 'usb'].map((profile) => ({ profile })),
    ],
  },
  `default/a in 20 days
   default/b in Infinity days
   never/a in Infinity days
   off/a in Infinity days
   kept/a in Infinity days
   usb/a in Infinity days`,
);

test.run();
