// What the owner of a scheduled policy reads: the nights' output, the log, and the counts in both.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, POLICY } from '../../support/home.js';
import { DAY } from '../../support/transcripts.js';

const RECENT = { name: 'recent', action: 'retain', last: 1, per: 'all' };
const PACK = { name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } };
const PRUNE = { name: 'old', action: 'prune', match: { olderThan: '30d' } };

const inOneLine = (text) => text.replace(/\s+/g, ' ');
const runsIn = (text) => [...text.matchAll(/^Run (\d+)/gm)].map(([, run]) => Number(run));
const night = (home, days, flags = []) => home.exits(0, ['apply', '--if-due', ...flags], { days }).output;

/** The first night takes over. On the second, a newer session takes the place of the one that was retained. */
function twoNights(home, flags) {
  home.policy({ schedule: '@daily', rules: [RECENT, PACK] });
  const first = home.session({ age: 5 });
  assert.match(night(home, 0), '"cleanupPeriodDays": 36500');
  const second = home.session({ age: -0.5 });
  return { first, second, output: night(home, 1, flags) };
}

test(
  'a night with only safety copies to make and let go prints nothing, and only "log -v" lists it',
  inHome((home) => {
    assert.is(twoNights(home).output, '');
    const logged = home.log('--run 2').map(({ action }) => action);
    assert.ok(logged.includes('protect') && logged.includes('release'), logged.join());
    const listed = (flags) => runsIn(home.ok(`log ${flags}`));
    assert.equal(['-n 1', '--since 2020-01-01', '-v', '--run 2', '--rule recent'].map(listed), [
      [1],
      [1],
      [1, 2],
      [2],
      [1, 2],
    ]);
    assert.equal([...new Set(home.log().map(({ run }) => run))], ['1', '2']);
  }),
);

test(
  'such a night still answers --verbose',
  inHome((home) => assert.match(twoNights(home, ['--verbose']).output, 'let go of 1 safety copy')),
);

test(
  'and --json',
  inHome((home) => assert.is(JSON.parse(twoNights(home, ['--json']).output).summary.run, '2')),
);

test(
  'a sweep to the trash is silent but logged, its expiry is upkeep, and packing is routine',
  inHome((home) => {
    const snapshot = home.write('.claude/shell-snapshots/snapshot-bash-1700000000000-abcdef.sh', 'x', 28);
    twoNights(home);
    assert.is(night(home, 3), '');
    assert.not(home.exists(snapshot));
    assert.is(night(home, 18), '');
    assert.equal(home.json('trash list', { days: 18 }), []);
    assert.equal(runsIn(home.ok('log')), [1, 3]);
    assert.is(night(home, 26), '');
    assert.ok(home.log().some(({ action }) => action === 'archive'));
  }),
);

test(
  'a night without other work still tells of a retained session that has vanished',
  inHome((home) => {
    home.remove(twoNights(home).second.path);
    assert.match(night(home, 2), 'sessionctl restore --vanished');
  }),
);

test(
  'the log lists "trash empty" with its size, since a person typed it',
  inHome((home) => {
    home.session({ age: 40 });
    home.ok('prune -o 30 --yes');
    home.ok('trash empty --yes');
    assert.match(
      home.ok('log -n 1'),
      /^Run 2 .* trash empty +1 action, ([1-9][\d.]* K?B)\n +delete for good .* \1 +done/,
    );
  }),
);

test(
  "the report's sessions by profile add up, with safety copies apart",
  inHome((home) => {
    twoNights(home);
    night(home, 26);
    const text = home.ok('report', { days: 26 });
    for (const part of ['on disk: 2 sessions', 'default 1 session', '(archive) 1 session, and copies of 1 retained'])
      assert.match(inOneLine(text), part);
  }),
);

test(
  'a night that prunes says what went, and until when it can come back, in three lines',
  inHome((home) => {
    home.policy({ schedule: '@daily', rules: [RECENT, { ...PRUNE, match: { olderThan: '40d' } }] });
    const [{ id }] = [39.5, 1].map((age) => home.session({ age }));
    night(home, 0);
    const until = new Date(home.now + 15 * DAY).toISOString().slice(0, 10);
    const [head, row, wayBack, ...rest] = night(home, 1).split('\n');
    assert.match(head, /^old: pruned 1 session, .*, to the trash$/);
    assert.match(row, new RegExp(`^  ${id.slice(0, 8)} .* ~/code/app$`));
    assert.equal([wayBack, rest], [`Until ${until}, "sessionctl restore ${id.slice(0, 8)}" brings it back.`, ['']]);
  }),
);

test(
  'with "pruneEvery", one night a week prunes and speaks, and "explain" knows which',
  inHome((home) => {
    const rules = [{ ...PRUNE, match: { olderThan: '28d' } }];
    home.policy({ schedule: '@daily', safety: { pruneEvery: '7d' }, rules });
    const sessions = [40, 27.5, 25.5, 22.5].map((age) => home.session({ age }));
    // Without a takeover, the client would delete the second at 30 days, while it waits.
    assert.match(night(home, 0), '"cleanupPeriodDays": 36500');
    assert.equal([night(home, 1), night(home, 6)], ['', '']);
    const day = new Date(home.now + 7 * DAY).toISOString().slice(0, 10);
    assert.match(home.ok('apply --dry-run', { days: 6 }), `held: due to be pruned, from ${day} on`);
    const { next } = home.json(['explain', sessions[3].id], { days: 6 }).sessions[0];
    assert.equal([next.date, next.verdict], [day, 'prune']);
    assert.match(night(home, 7), 'old: pruned 3 sessions');

    const late = home.session({ age: 50 });
    home.ok('prune -o 30 --yes', { days: 8 });
    assert.not(home.exists(late.path));
    home.policy({ safety: { pruneEvery: '15d' }, rules });
    assert.match(home.exits(2, 'validate').output, 'this cannot be longer than "trashFor"');
  }),
);

test(
  'the default policy packs a named session after three months, and a prune rule that is added spares it',
  inHome((home) => {
    const { id, path } = home.session({ age: 85, name: 'plan' });
    home.ok('init');
    home.ok('apply');
    assert.ok(home.exists(path));
    assert.match(home.exits(3, ['clear', id, '--yes'], { days: 10 }).output, 'the rule "named" retains it');
    home.ok('apply', { days: 10 });
    assert.not(home.exists(path));
    const all = '  - { name: all, action: prune, permanent: true, match: { archived: true } }';
    home.policy(home.read(POLICY).replace('rules:\n', `rules:\n${all}\n`));
    home.ok('apply', { days: 11 });
    home.ok('restore plan', { days: 11 });
    assert.ok(home.exists(path));
  }),
);

test(
  "the default policy's dry run fits 20 lines, and has every session once",
  inHome((home) => {
    for (let at = 0; at < 12; at++) home.session({ age: 5 + 10 * at });
    home.session({ age: 80, name: 'plan' });
    home.session({ age: 90, name: 'sketch', entrypoint: 'claude-desktop' });
    home.open(home.session({ age: 0, project: 'code/open' }));
    home.session({ age: 0, project: 'code/fresh' });
    for (const age of [1, 2, 3]) home.session({ age });
    home.write('.claude/shell-snapshots/snapshot-bash-1700000000000-abcdef.sh', 'x', 40);
    home.ok('init');
    const text = home.ok('apply --dry-run', { env: { COLUMNS: '80' } });
    const lines = text.trimEnd().split('\n');
    assert.ok(lines.length <= 20 && lines.every(({ length }) => length <= 80), text);
    const counts = lines.flatMap((line) => /^ +(?:keep-small: pack )?(\d+) /.exec(line)?.[1] ?? []);
    assert.is(`${counts.reduce((sum, it) => sum + Number(it), 0)} sessions`, lines[1].split(',')[0]);
    assert.match(text, /1 .* retained by named\n[^]* held: in the desktop app's list \(retained too: 1 by named\)/);
    assert.not.match(text, /vault|safety cop|sweep|cleanupPeriodDays/);
  }),
);

test(
  'the takeover of several profiles is told once, with every file that it writes',
  inHome((home) => {
    for (const profile of ['default', 'default', 'work']) home.session({ profile, age: 40 });
    home.policy([{ name: 'all', action: 'retain' }]);
    assert.not.match(home.ok('apply --dry-run'), 'cleanupPeriodDays');
    const [, told] = /Claude Code's own cleanup (In default.*) To take this back/.exec(inOneLine(home.ok('apply')));
    assert.is(
      told,
      'In default and work, it deletes sessions after 30 days. That would get ahead of the policy, since the rule "all" retains sessions. So sessionctl takes over. ' +
        'It writes "cleanupPeriodDays": 36500 into ~/.claude/settings.json and ~/.claude-profiles/work/settings.json, ' +
        'and itself moves old logs and temp files to the trash. If you stop using sessionctl, set that period back.',
    );
    assert.not.match(home.ok('apply') + home.ok('apply --dry-run'), 'cleanup');
  }),
);

test(
  'sessions that two profiles share are counted once among those that no longer expire',
  inHome((home) => {
    for (const age of [1, 2, 3]) home.session({ age });
    home.symlink('.claude/projects', '.claude-profiles/work/projects');
    home.policy([RECENT]);
    assert.match(home.ok('apply'), /2 +\S+ \S+ +no rule removes[^]*No rule removes 2 sessions/);
  }),
);

test(
  'doctor gives the date on which the client takes the first session, which is the one that explain gives',
  inHome((home) => {
    home.session({ age: 3 });
    const { id } = home.session({ age: 12 });
    const date = new Date(home.now + 18 * DAY).toISOString().slice(0, 10);
    const finding = (days) => home.json('doctor --only builtin-cleanup', { days }).findings[0].message;
    assert.match(finding(0), `after 30 days, and will take the first on ${date}.`);
    assert.is(home.json(['explain', id]).sessions[0].cleanedUpOn, date);
    assert.match(finding(19), 'and will take 1 session at its next start.');
  }),
);

test(
  'until the first run, doctor counts the sessions that are due to be archived among those that the client takes',
  inHome((home) => {
    for (const age of [40, 50]) home.session({ age });
    home.policy([RECENT, PACK]);
    assert.match(
      home.json('doctor --only builtin-cleanup').findings[0].message,
      'will take 2 sessions at its next start',
    );
  }),
);

const DOUBTS = [
  ['layout', 20, 'Claude Code may have changed its format', (home) => home.write('.claude/projects/sessions.db', 'x')],
  ['clock', 730, 'the clock has leapt ahead', () => {}],
];
for (const [doubt, days, why, raise] of DOUBTS) {
  test(
    `a limit that counts every prune for a doubt about the ${doubt} says so, wherever it is reported`,
    inHome((home) => {
      for (let made = 0; made < 12; made++) home.session({ age: 20 });
      home.policy({ schedule: '@daily', rules: [PRUNE] });
      night(home, 0);
      raise(home);
      const said = `Every prune counts, since ${why}`;
      assert.match(inOneLine(home.exits(3, 'apply --if-due', { days }).stdout), said);
      const { stdout, stderr } = home.run('doctor --only pending', { days });
      for (const text of [stdout, stderr]) assert.match(inOneLine(text), said);
      assert.is(home.json('apply --dry-run', { days, code: 3 }).summary.overLimit[0].doubt, doubt);

      home.policy({ safety: { maxPrune: '50%' }, rules: [PRUNE] });
      assert.not.match(home.exits(3, 'apply --dry-run', { days }).stdout, 'Every prune counts');
    }),
  );
}

test(
  'the limit says so when its counts leave out the archive, and how many prunes it stops in all',
  inHome((home) => {
    for (let made = 0; made < 25; made++) home.session({ age: made < 13 ? 100 : made < 15 ? 50 : 5 });
    home.policy([{ ...PACK, compress: false }]);
    home.ok('apply');
    home.policy([{ ...PRUNE, match: [{ olderThan: '3d' }, { archived: true, newerThan: '60d' }] }]);
    const text = inOneLine(home.exits(3, 'apply').stdout);
    const parts = ['prune 12 sessions', '10 prunes among 10 sessions in default outside the archive', 'the 12 prunes'];
    for (const part of parts) assert.match(text, part);
  }),
);

test.run();
