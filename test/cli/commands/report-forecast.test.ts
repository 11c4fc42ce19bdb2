import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TYPICAL_PACK_RATIO } from '../../../src/model/units.js';
import { overviewOf } from '../../report/support.js';
import { inHome } from '../../support/home.js';
import { uuidOf } from '../../support/transcripts.js';

const MB = 1_000_000;
const megabyte = { 'SIDE/tool-results/a.txt': 'x'.repeat(MB) };

/** A session of 1 MB every ten days, of which the two oldest are past the built-in cleanup's 30 days. */
function steadyWork(home, options = {}) {
  for (const age of [3, 13, 23, 33, 43]) home.session({ age, files: megabyte, ...options });
}

const projectionOf = (home) => overviewOf(home).projection;
const megabytes = (usages) => usages.map(({ bytes }) => Math.round(bytes / MB));
const counts = (usages) => usages.map(({ sessions }) => sessions);
const twelve = (value) => Array(12).fill(value);

// The year brings 36 sessions: on days 7, 17, …, 357. On its last day they are 8, 18, … days old.
const ENDS = {
  'a retain rule keeps all': [[{ action: 'retain' }], { sessions: 41, megabytes: 41 }],
  'a prune rule keeps its period': [
    [{ action: 'prune', match: { olderThan: '90d' }, permanent: true }],
    { sessions: 9, megabytes: 9 },
  ],
  'the trash holds two weeks of what is pruned': [
    [{ action: 'prune', match: { olderThan: '90d' } }],
    { sessions: 9, megabytes: 10 },
  ],
  'a size budget holds': [
    [{ action: 'prune', maxSize: '6.5MB', per: 'all', permanent: true }],
    { sessions: 6, megabytes: 6 },
  ],
  'new sessions push old ones out of "last"': [
    [
      { action: 'retain', last: 7, per: 'all' },
      { action: 'prune', match: { olderThan: '40d' }, permanent: true },
    ],
    { sessions: 7, megabytes: 7 },
  ],
  'an archive takes as much room as before': [
    [{ action: 'archive', match: { olderThan: '20d' } }],
    { sessions: 41, megabytes: 41 },
  ],
  'a backup keeps what its source loses': [
    [
      { action: 'handoff', to: 'backup', mode: 'copy' },
      { action: 'prune', match: { olderThan: '40d', backedUpIn: 'backup' }, permanent: true },
    ],
    { sessions: 45, megabytes: 45 },
  ],
  'the built-in cleanup goes on where no rule has cause to stop it': [
    [{ action: 'prune', match: { origin: 'headless' } }],
    { sessions: 3, megabytes: 3 },
  ],
};

for (const [name, [rules, expected]] of Object.entries(ENDS)) {
  test(
    `after twelve months, ${name}`,
    inHome((home) => {
      steadyWork(home);
      home.policy({
        profiles: { backup: '~/.claude-profiles/backup' },
        rules: rules.map((rule, at) => ({ name: `rule-${at}`, ...rule })),
      });
      const { withPolicy, builtinAlone } = projectionOf(home);
      assert.equal({ sessions: counts(withPolicy).at(-1), megabytes: megabytes(withPolicy).at(-1) }, expected);
      assert.equal(counts(builtinAlone), [5, ...twelve(3)]);
    }),
  );
}

test(
  "without a policy there is one line, which starts at today's use and states its growth",
  inHome((home) => {
    steadyWork(home);
    home.write('.claude/plugins/large', 'x'.repeat(2 * MB));
    home.write('.claude/paste-cache/0a1b.txt', 'x'.repeat(4 * MB), 60);
    const { summary, projection } = overviewOf(home);
    const { growth, withPolicy, builtinAlone } = projection;
    assert.equal([growth.days, growth.sessions, Math.round(growth.bytes / MB)], [30, 3, 3]);
    assert.is(withPolicy, null);
    assert.is(builtinAlone[0].bytes, summary.bytes);
    assert.equal(megabytes(builtinAlone), [11, ...twelve(5)]);
  }),
);

test(
  'after a takeover, the built-in cleanup alone has its old period, and a backup is no growth',
  inHome((home) => {
    steadyWork(home);
    home.write('.claude/settings.json', '{ "cleanupPeriodDays": 60 }');
    home.policy({
      profiles: { backup: '~/.claude-profiles/backup' },
      rules: [
        { name: 'all', action: 'retain' },
        { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' },
      ],
    });
    const before = projectionOf(home);
    home.ok('apply');
    const after = projectionOf(home);
    assert.equal(after.growth, before.growth);
    assert.equal(megabytes(after.withPolicy).slice(1), megabytes(before.withPolicy).slice(1));
    assert.is(after.periods.find(({ profile }) => profile === 'default').days, 60);
    assert.is(counts(after.builtinAlone).at(-1), 6);
  }),
);

test(
  'an old session that was resumed is no growth',
  inHome((home) => {
    steadyWork(home);
    home.resume(home.session({ age: 200, files: { 'SIDE/tool-results/a.txt': 'x'.repeat(50 * MB) } }), 'again', 2);
    home.policy([{ name: 'all', action: 'retain' }]);
    const { growth, withPolicy } = home.json('report').forecast;
    assert.equal([growth.sessions, megabytes([withPolicy])], [3, [91]]);
  }),
);

test(
  'the built-in cleanup alone is the same under any policy',
  inHome((home) => {
    steadyWork(home);
    home.session({ age: 4, profile: 'work', files: megabyte });
    const { builtinAlone } = home.json('report').forecast;
    home.policy([
      { name: 'soon', action: 'prune', match: { olderThan: '8d' } },
      { name: 'copy', action: 'handoff', to: 'work', mode: 'copy' },
    ]);
    assert.equal(home.json('report').forecast.builtinAlone, builtinAlone);
  }),
);

test(
  "packs to come shrink by the typical ratio, and then by the store's own",
  inHome((home) => {
    steadyWork(home);
    home.policy([{ name: 'pack', action: 'archive', compress: true, match: { olderThan: '20d' } }]);
    const inAYear = () => megabytes([home.json('report').forecast.withPolicy])[0];
    // Two sessions are still in the profile, and 39 are packed.
    assert.is(inAYear(), Math.round(2 + 39 / TYPICAL_PACK_RATIO));
    home.ok('apply');
    assert.is(inAYear(), 2);
  }),
);

test(
  'days that a short cleanup period has emptied do not pass for idle ones',
  inHome((home) => {
    for (const age of [1, 4, 8, 200]) home.session({ age });
    home.write('.claude/settings.json', '{ "cleanupPeriodDays": 10 }');
    const { days, sessions } = projectionOf(home).growth;
    assert.equal([days, sessions], [10, 3]);
  }),
);

test(
  'a flood of scripted sessions is judged in bundles, and still adds up',
  inHome((home) => {
    for (let at = 0; at < 600; at++) home.session({ age: 0.1 + at / 100, entrypoint: 'sdk-cli' });
    home.session({ project: 'code/mine', age: 3, files: megabyte });
    home.policy([{ name: 'all', action: 'retain' }]);
    const { growth, withPolicy, times } = projectionOf(home);
    assert.equal([growth.days, growth.sessions, growth.bundled, times.length], [7, 601, true, 4]);
    const weeks = 1 + 365 / 7;
    const { sessions, bytes } = withPolicy.at(-1);
    for (const ratio of [sessions / growth.sessions, bytes / growth.bytes])
      assert.ok(Math.abs(ratio - weeks) < 0.5, String(ratio));
  }),
);

test(
  'without growth, it is what real runs on those dates leave',
  inHome((home) => {
    for (const age of [35, 70, 150, 300]) home.session({ age, files: megabyte });
    home.session({ age: 100, name: 'Keeper', files: megabyte });
    home.write(`.claude/file-history/${uuidOf('gone')}/a@v1`, 'x'.repeat(3 * MB), 50);
    home.policy([
      { name: 'named', action: 'retain', match: { named: true, newerThan: '1y' } },
      { name: 'old', action: 'prune', match: { olderThan: '180d' }, permanent: true },
      { name: 'traces', action: 'sweep', what: 'traces', permanent: true },
    ]);
    const { withPolicy } = projectionOf(home);
    for (const month of [1, 4, 9]) {
      const days = (month * 365) / 12;
      home.ok('apply', { days });
      const { bytes, sessions } = home.json('report', { days });
      assert.equal([Math.round(bytes / MB), sessions], [megabytes(withPolicy)[month], counts(withPolicy)[month]]);
    }
    assert.equal(counts(withPolicy), [5, 3, 3, 3, 2, 1, 1, 1, 1, 0, 0, 0, 0]);
  }),
);

test.run();
