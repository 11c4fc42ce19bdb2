// Managed settings and a project's settings decide the built-in cleanup's period, whatever the profile says.
import { chmodSync, statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { DAY } from '../../support/transcripts.js';

const MANAGED = 'system/etc/claude-code/managed-settings';
const NAMED = { name: 'named', action: 'retain', match: { named: true } };
const period = (days) => JSON.stringify({ cleanupPeriodDays: days });

function outlookOf(home) {
  const { days, setBy } = home.json('apply --dry-run').summary.cleanup.find(({ profile }) => profile === 'default');
  return [days, setBy?.file];
}

for (const file of [
  'code/other/.claude/settings.json',
  'code/other/.claude/settings.local.json',
  `${MANAGED}.json`,
  `${MANAGED}.d/20-retention.json`,
  '.claude/remote-settings.json',
]) {
  test(
    `the plan, explain and doctor count with the 14 days of ${file}, also after a takeover`,
    inHome((home) => {
      const [young] = [home.session({ age: 4 }), home.session({ age: 20, project: 'code/other' })];
      const path = home.write(file, `\uFEFF${period(14)}\r\n`);
      home.policy([NAMED]);
      for (const command of ['apply --dry-run', 'apply', 'apply']) {
        const text = home.ok(command).replace(/\s+/g, ' ');
        assert.match(text, 'deletes sessions after 14 days, and would take 1 session at its next start');
        assert.match(text, `~/${file}`);
        assert.not.match(text, 'stay for ever');
      }
      const [{ cleanedUpOn, cleanupSetBy }] = home.json(`explain ${young.id}`).sessions;
      assert.equal([cleanedUpOn, cleanupSetBy], [new Date(home.now + 10 * DAY).toISOString().slice(0, 10), path]);
      assert.match(home.ok(`explain ${young.id}`), `~/${file}`);
      const { findings } = JSON.parse(home.exits(1, 'doctor --only settings,builtin-cleanup --format json').stdout);
      assert.equal(
        findings.map(({ check, file }) => [check, file]),
        [
          ['settings', path],
          ['builtin-cleanup', path],
        ],
      );
    }),
  );
}

test(
  'each stronger file takes the place of the one before',
  inHome((home) => {
    home.session();
    home.policy([]);
    home.write('code/app/.claude/settings.json', period(90));
    assert.equal(outlookOf(home), [30, undefined]);
    for (const [file, days] of [
      ['code/app/.claude/settings.json', 7],
      ['code/app/.claude/settings.local.json', 9],
      [`${MANAGED}.json`, 60],
      [`${MANAGED}.d/10-a.json`, 70],
      [`${MANAGED}.d/20-b.json`, 80],
      ['.claude/remote-settings.json', 75],
    ]) {
      const path = home.write(file, period(days));
      assert.equal(outlookOf(home), [days, path]);
    }
  }),
);

test(
  'any managed source may be in force, so the shortest valid period counts',
  inHome((home) => {
    home.session();
    home.policy([]);
    const path = home.write(`${MANAGED}.json`, period(14));
    home.write(`${MANAGED}.d/broken.json`, '{');
    home.write(`${MANAGED}.d/other.json`, '{"model":"x"}');
    home.write(`${MANAGED}.d/old.json.bak`, period(1));
    home.write('.claude/remote-settings.json', '{}');
    assert.equal(outlookOf(home), [14, path]);
    home.write('.claude/remote-settings.json', '{"model":"x"}');
    assert.equal(outlookOf(home), [14, path]);
    home.write('.claude/remote-settings.json', period(100));
    home.write(`${MANAGED}.d/zero.json`, period(0));
    assert.equal(outlookOf(home), [14, path]);
  }),
);

test(
  "a managed period that may not be in force does not hide the profile's or a project's shorter one",
  inHome((home) => {
    home.session();
    home.policy([]);
    home.write(`${MANAGED}.json`, period(90));
    home.write('.claude/remote-settings.json', '{"model":"x"}');
    assert.equal(outlookOf(home), [30, undefined]);
    const path = home.write('code/app/.claude/settings.json', period(7));
    assert.equal(outlookOf(home), [7, path]);
  }),
);

test(
  'the period that a policyHelper prints counts, and one that fails leaves that of the files',
  inHome((home) => {
    home.session({ age: 10 });
    home.policy([NAMED]);
    const helper = home.write('helper', `#!/bin/sh\necho '{"managedSettings":${period(7)}}'\n`);
    chmodSync(helper, 0o755);
    const settings = { cleanupPeriodDays: 20, policyHelper: { path: helper } };
    const path = home.write(`${MANAGED}.json`, JSON.stringify(settings));
    assert.match(
      home.ok('apply').replace(/\s+/g, ' '),
      'deletes sessions after 7 days, and would take 1 session at its next start',
    );
    assert.equal(outlookOf(home), [7, helper]);
    home.write('helper', '#!/bin/sh\nexit 1\n');
    assert.equal(outlookOf(home), [20, path]);
  }),
);

test(
  "a project's period does not reach a profile that has never been used there",
  inHome((home) => {
    home.session();
    home.session({ profile: 'work', project: 'code/other' });
    home.write('code/other/.claude/settings.json', period(14));
    home.policy([]);
    assert.equal(
      home.json('apply --dry-run').summary.cleanup.map(({ days }) => days),
      [30, 14],
    );
  }),
);

test(
  'what undo or restore brings back is not left for the shorter period to take',
  inHome((home) => {
    const { id, path } = home.session({ age: 15 });
    home.session();
    home.write('code/app/.claude/settings.json', period(14));
    for (const command of ['undo', `restore ${id}`]) {
      home.ok(`clear code/app -s ${id} --yes`);
      home.ok(command);
      assert.ok(statSync(path).mtimeMs > home.now - DAY, command);
      home.age(path, 15);
    }
  }),
);

test.run();
