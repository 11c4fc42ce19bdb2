// The saved state of 0.2.0 counts before, while and after it is migrated.
import { readdirSync, statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fixtureOf, MADE_AT, NEUTRAL_HOME, relocated } from '../../executor/fixture.js';
import { Home, inHome, RECORDS, ROOT, STATE, VAULT } from '../../support/home.js';
import { DAY, uuidOf } from '../../support/transcripts.js';

const [pinned, unpinned, held, packed, retained, , relinked, gone] = [0, 1, 2, 3, 4, 5, 6, 7].map(uuidOf);
const days = (MADE_AT - Date.now()) / DAY + 1;
const SPARE = '.local/share/sessionctl/state-spare.json';

const inFixture = (body) =>
  inHome((home) => {
    home.now = MADE_AT;
    const files = relocated(new Home(`${ROOT}${fixtureOf('2-state')}`).snapshot('.'), NEUTRAL_HOME, home.dir);
    for (const [path, text] of Object.entries(files)) home.write(path, Buffer.from(text, 'latin1'), 12);
    body(home);
  });

/** The pin, the hold, the relink, the former period, and that the backup's empty folder is a disk that is away. */
function assertRemembered(home) {
  const { sessions, summary, notices } = home.json('apply --dry-run', { days });
  const of = (id) => sessions.find((it) => it.id === id);
  assert.equal([of(pinned).verdict, of(held).verdict, of(relinked).project], ['retain', 'held', '/usr/share']);
  assert.is(summary.cleanup[0].formerDays, 60);
  assert.ok(notices.some(({ kind, profile }) => kind === 'offline' && profile === 'backup'));
  assert.equal(
    home.json('pin --list', { days }).map(({ id }) => id),
    [pinned],
  );
}

function unplugBackup(home) {
  home.remove('disk');
  home.mkdir('disk');
}

for (const isLost of [false, true]) {
  test(
    `${isLost ? 'from the spare copy alone' : 'from the state folder'}, all is read in place, and moved by the first real run`,
    inFixture((home) => {
      unplugBackup(home);
      if (isLost) home.remove(STATE);
      const before = home.snapshot('.local');
      assertRemembered(home);
      assert.equal(home.snapshot('.local'), before);

      home.ok('apply', { days });
      const names = readdirSync(home.path(RECORDS));
      assert.equal(names.sort(), ['aliases', 'cleanup', 'holds.json', 'homes.json', 'marked', 'pins', 'tokens.json']);
      assert.not(names.some((name) => home.exists(`${STATE}/${name}`)));
      home.remove(STATE);
      assertRemembered(home);
    }),
  );
}

test(
  'a run that ends right after the migration leaves a format at which 0.2 stops, where that looks first',
  inFixture((home) => {
    home.exits(2, 'restore no-such-session', { days });
    assert.not(home.exists(`${STATE}/pins`));
    assert.equal(JSON.parse(home.read(SPARE)), { format: 3, records: {} });
  }),
);

test(
  'a migration that is killed loses nothing, and the next run ends it',
  inFixture((home) => {
    unplugBackup(home);
    for (const [matching, at] of [
      ['link .*/sessionctl/', 3],
      ['rename .*sessions.json', 0],
      ['(?:rm|unlink).* .*/sessionctl/holds.json', 0],
    ]) {
      const killed = { days, env: { FAULT: JSON.stringify({ at, matching }) } };
      assert.is(home.run('apply', { ...killed, node: ['--import', `${ROOT}/test/executor/preload.js`] }).code, null);
      assertRemembered(home);
    }
    home.ok('apply', { days });
    assert.not(home.exists(`${STATE}/holds.json`));
    assertRemembered(home);
  }),
);

test(
  'a relink and an unpin that it logged are undone, and its pin is ended',
  inFixture((home) => {
    for (const command of ['undo 6', 'undo 4', `unpin ${pinned}`]) home.ok(command, { days });
    assert.is(home.json(`explain ${relinked}`, { days }).sessions[0].session.project, '/srv/was');
    assert.equal(
      home.json('pin --list', { days }).map(({ id }) => id),
      [unpinned],
    );
  }),
);

test(
  'the ledger knows what its five did: a lost last copy, a transcript that was cut short, and the ids that were seen',
  inFixture((home) => {
    const safetyCopy = `${VAULT}/default/projects/-srv-retain/${retained}.jsonl`;
    const part = `${STATE}/vault/37a8eec1ce19687d.json`;
    home.write(part, home.read(part).replace(/"ino":\d+/g, `"ino":${statSync(home.path(safetyCopy)).ino}`));
    for (const path of [safetyCopy, `.claude/projects/-srv-retain/${retained}.jsonl`])
      home.write(path, home.read(path).replace(/[^\n]+\n$/, ''), 12);
    for (const path of [`projects/-srv-pack`, 'archived']) home.remove(`${VAULT}/default/${path}`);
    for (const id of [gone, uuidOf('never seen')]) home.write(`.claude/hook-notes/${id}.txt`, 'a note', 40);

    for (const when of ['before the migration', 'after it']) {
      const { findings } = home.json('doctor --only vault-integrity,traces', { days, code: 1 });
      const named = (check) =>
        findings.flatMap((it) => (it.check === check && it.level === 'error' ? it.sessions : []));
      assert.equal(named('vault-integrity').sort(), [packed, retained].sort(), when);
      assert.equal(findings.find(({ check }) => check === 'traces').sessions, [gone], when);
      home.run(`pin ${pinned}`, { days });
    }
  }),
);

test(
  'a record that does not fit its schema counts as damaged, and a damaged pin still holds',
  inHome((home) => {
    const [kept, other] = [home.session({ age: 50 }), home.session({ age: 50 })];
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '10d' } }]);
    home.ok(`pin ${kept.id}`);
    home.write(`${RECORDS}/pins/${kept.id}.json`, '');
    home.write(`${RECORDS}/aliases/${other.id}.json`, '{"format":1,"project":"/elsewhere","former":7}');
    home.write(`${STATE}/sessions.json`, '{"format":3,"notes":{"default/x":null}}');
    home.write(`${STATE}/observations.json`, '{"format":3,"names":{"links":[null]}}');
    const { sessions } = home.json('apply');
    assert.equal(
      [kept, other].map(({ id }) => sessions.find((it) => it.id === id).verdict),
      ['retain', 'prune'],
    );
    assert.is(sessions.find(({ id }) => id === other.id).project, other.cwd);
  }),
);

test(
  'a restore that fails leaves no hold',
  inHome((home) => {
    const { id } = home.session({ age: 50 });
    home.policy([{ name: 'pack', action: 'archive', compress: true, match: { olderThan: '10d' } }]);
    home.ok('apply');
    const [pack] = Object.keys(home.snapshot(VAULT)).filter((path) => path.endsWith('.tar.br'));
    home.write(pack, 'rot');
    assert.is.not(home.run(`restore ${id}`).code, 0);
    assert.not.match(JSON.stringify(home.snapshot(RECORDS)), id);
  }),
);

test.run();
