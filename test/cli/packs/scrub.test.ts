// Runs check packs in turn. The clock is ahead here, so that a change to a pack shows in none of its times, like rot.
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { NIGHTLY, onMachine } from '../../schedule/machine.js';
import { inHome, VAULT } from '../../support/home.js';
import { flipBit, PACK, packed, placesOf, policy } from './support.js';

const findings = (home, days, flags = []) =>
  JSON.parse(home.run(['doctor', '--json', ...flags], { days }).stdout).findings.filter(({ check }) =>
    ['damaged-packs', 'vault-integrity'].includes(check),
  );

const MISHAPS = {
  rots: (pack) => flipBit(pack, 200),
  'is cut to nothing': (pack) => fs.truncateSync(pack),
  vanishes: (pack) => fs.rmSync(pack),
};

for (const [name, mishap] of Object.entries(MISHAPS)) {
  test(
    `a pack that ${name} fails one night and notifies once, and doctor reports it until it is put back`,
    onMachine((machine) => {
      const session = machine.session({ age: 10 });
      machine.policy({ schedule: NIGHTLY, builtinCleanup: 'leave', rules: [PACK] });
      machine.ok('apply', { days: 1 });
      const { pack } = placesOf(machine, session);
      const whole = fs.readFileSync(pack);
      mishap(pack);
      const before = machine.snapshot('.claude', VAULT);

      assert.match(machine.exits(1, 'apply --if-due', { days: 2 }).stdout, session.id.slice(0, 8));
      machine.ok('apply --if-due', { days: 3 });
      assert.is(machine.notifications().length, 1);
      assert.match(machine.notifications()[0], 'sessionctl doctor');
      assert.equal(machine.snapshot('.claude', VAULT), before);
      assert.equal(
        findings(machine, 3).map(({ level, sessions }) => [level, sessions]),
        [['error', [session.id]]],
      );

      fs.writeFileSync(pack, whole);
      assert.equal(findings(machine, 3), []);
      machine.ok('apply', { days: 4 });
      mishap(pack);
      machine.exits(1, 'apply', { days: 5 });
    }),
  );
}

test(
  'the report outlasts a salvage, and ends when the loss is accepted',
  inHome((home) => {
    const { id, pack } = packed(home);
    flipBit(pack, fs.statSync(pack).size - 60);
    home.exits(1, 'apply', { days: 1 });
    home.ok(`restore ${id} --salvage`, { days: 1 });
    assert.match(findings(home, 1)[0].fix, `restore ${id} --accept-loss`);
    home.ok(`restore ${id} --accept-loss`, { days: 1 });
    home.ok('apply', { days: 2 });
    assert.equal(findings(home, 2), []);
  }),
);

test(
  'a large archive is read a share at a time, by runs and by doctor, and all at once by --only',
  inHome((home) => {
    const sessions = Array.from({ length: 300 }, () => home.session({ age: 10 }));
    policy(home, PACK);
    home.ok('apply', { days: 40 });
    const last = sessions.toSorted((a, b) => (a.id < b.id ? -1 : 1)).at(-1);
    flipBit(placesOf(home, last).pack, 200);
    const levels = (days, flags) => findings(home, days, flags).map(({ level }) => level);

    assert.equal(levels(41), []);
    assert.equal(levels(41, ['--only', 'damaged-packs']), ['error']);
    assert.equal(
      [41, 42, 43, 44].map((days) => home.run('apply', { days }).code),
      [0, 0, 1, 0],
    );
    assert.equal(levels(44), ['error']);
    assert.equal(levels(90), ['error', 'info']);
  }),
);

test(
  'no rule removes or copies a pack that has rotted, from the run that finds it on',
  inHome((home) => {
    const { pack } = packed(home);
    flipBit(pack, 200);
    home.mkdir('.claude-profiles/backup');
    const archived = { match: { archived: true } };
    policy(
      home,
      { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy', ...archived },
      { name: 'gone', action: 'prune', permanent: true, ...archived },
    );
    home.exits(1, 'apply', { days: 1 });
    assert.equal(home.json('apply', { days: 2 }).actions, []);
    assert.ok(home.exists(pack));
  }),
);

test.run();
