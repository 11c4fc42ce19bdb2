// Policies that are valid, and would not do what their authors mean.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, POLICY } from '../../support/home.js';
import { uuidOf } from '../../support/transcripts.js';

const OLD = { name: 'old', action: 'prune', match: { olderThan: '14d' } };
const warnings = (home) =>
  home.json('apply --dry-run').notices.flatMap(({ kind, message }) => (kind === 'policy' ? message : []));
const periodIn = (home) => JSON.parse(home.read('.claude/settings.json')).cleanupPeriodDays;

test(
  'a misspelt exception is pointed out',
  inHome((home) => {
    for (const project of ['code/shop', 'code/blog']) home.session({ project, age: 20 });
    const findings = () => home.json('doctor --only unused-rule').findings;
    home.policy([{ ...OLD, except: { project: '~/code/shop' } }]);
    assert.equal([warnings(home), findings()], [[], []]);
    home.policy([{ ...OLD, except: { project: ['~/code/shop', '~/code/blgo'] } }]);
    for (const text of [warnings(home)[0], findings()[0].message]) assert.match(text, 'An exception of "old"');
  }),
);

for (const saving of [{ action: 'archive' }, { action: 'handoff', to: 'work', mode: 'copy' }]) {
  test(
    `so is a rule to ${saving.action} what a prune rule takes sooner`,
    inHome((home) => {
      home.mkdir('.claude-profiles/work');
      home.policy([OLD, { name: 'save', ...saving, match: { olderThan: '90d' } }]);
      assert.match(warnings(home)[0], '"old" prunes all of the same sessions sooner');
    }),
  );
}

test(
  'so is a prune rule that does not look in the archive, where its sessions will be',
  inHome((home) => {
    const session = home.session({ age: 100 });
    const pack = { name: 'pack', action: 'archive', compress: true, match: { olderThan: '14d' } };
    home.policy([pack, OLD]);
    assert.match(warnings(home)[0], '"old" prunes nothing, since "pack" archives all of the same sessions first');
    home.policy([pack, { ...OLD, match: { ...OLD.match, archived: true } }]);
    assert.equal([warnings(home), home.verdicts([session])], [[], ['prune']]);
    assert.match(home.json('apply --dry-run').sessions[0].reason, /^due to be archived, older than 14d/);
  }),
);

test(
  'each rule that a plan offers for the sessions that no longer expire takes them',
  inHome((home) => {
    const [named, other] = [home.session({ age: 40, name: 'wanted' }), home.session({ age: 40 })];
    const retain = 'rules:\n    - { name: named, action: retain, match: { named: true } }\n';
    home.policy(retain);
    const verdicts = home
      .ok('apply --dry-run -v')
      .match(/^ +- \{.*/gm)
      .map((rule) => {
        home.policy(retain + rule);
        return home.verdicts([named, other]);
      });
    assert.equal(verdicts, [
      ['retain', 'archive'],
      ['retain', 'prune'],
    ]);
  }),
);

test(
  "what a rule excepts is kept from Claude Code's cleanup too",
  inHome((home) => {
    home.session({ name: 'wanted' });
    home.policy([{ ...OLD, except: { named: true } }]);
    home.ok('apply');
    assert.is(periodIn(home), 36500);
  }),
);

test(
  'so is what waits for a disk that is away',
  inHome((home) => {
    home.session();
    home.policy({
      profiles: { disk: '~/disk/claude' },
      rules: [{ name: 'copy', action: 'handoff', to: 'disk', mode: 'copy' }],
    });
    home.ok('apply');
    assert.is(periodIn(home), 36500);
  }),
);

test(
  "a real run names the sessions that it leaves to Claude Code's cleanup",
  inHome((home) => {
    home.session({ age: 40 });
    home.policy([{ ...OLD, match: { orphaned: true } }]);
    assert.match(home.ok('apply'), 'would take 1 session at its next start');
  }),
);

test(
  'what a person saved under the id of a session is neither pruned nor swept',
  inHome((home) => {
    home.session({
      age: 20,
      files: { 'exports/ID.md': 'kept', 'transcripts/ID.jsonl': 'kept', 'notes/ID.md': 'goes' },
    });
    home.write(`.claude/exports/${uuidOf('gone')}.md`, 'kept', 20);
    home.policy([OLD, { name: 'traces', action: 'sweep', what: 'traces' }]);
    home.ok('apply');
    assert.equal(Object.values(home.snapshot()), ['kept', 'kept', 'kept']);
  }),
);

test(
  'a one-off policy does not use up the scheduled run',
  inHome((home) => {
    const { path } = home.session({ age: 20 });
    home.policy({ schedule: '@yearly', rules: [OLD] });
    home.ok(['apply', '--policy', home.write('once.yaml', 'version: 1')]);
    home.ok('apply --if-due');
    assert.not.ok(home.exists(path));
  }),
);

test(
  'an output never replaces the policy',
  inHome((home) => {
    const text = home.read(home.policy([OLD]));
    for (const line of ['apply --dry-run --out', 'doctor --output', 'report --html'])
      home.exits(2, `${line} ${POLICY}`);
    assert.is(home.read(POLICY), text);
  }),
);

test.run();
