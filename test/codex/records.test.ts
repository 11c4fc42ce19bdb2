// What Codex records of its threads apart from their files.
import { spawnSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { keepStill, openThreads } from '../../src/agents/codex/locks.js';
import { pinnedThreads } from '../../src/agents/codex/pins.js';
import { threadNames } from '../../src/agents/codex/thread-names.js';
import { CODEX, database, openThread, thread } from '../support/codex.js';
import { inHome, ROOT } from '../support/home.js';

const pinsIn = (home, variables = {}) => {
  const { pinned, problem } = pinnedThreads(home.path(CODEX), { home: home.dir, variables });
  return problem === undefined ? [...pinned] : 'unknown';
};

test(
  "a thread's last name counts",
  inHome((home) => {
    assert.equal([...threadNames(`${ROOT}/test/fixtures/codex/store`).values()], ['Release plan', 'Coupons']);
    assert.is(threadNames(home.dir).size, 0);
    home.mkdir('session_index.jsonl');
    assert.is(threadNames(home.dir), undefined);
  }),
);

test(
  'pins are read without a change to the profile',
  inHome((home) => {
    const rows = [thread(home), thread(home), thread(home)];
    assert.equal(pinsIn(home), []);
    database(home, rows, { pinned: [rows[1]] });
    home.write(`${CODEX}/.codex-global-state.json`, JSON.stringify({ 'pinned-thread-ids': [rows[2].id] }));
    const before = home.snapshot(CODEX);
    assert.equal(pinsIn(home), [rows[1].id, rows[2].id]);
    assert.equal(home.snapshot(CODEX), before);
  }),
);

const UNKNOWN = {
  'a damaged database': (home) => home.write(`${CODEX}/state_5.sqlite`, 'x'.repeat(5000)),
  'a later database': (home) => database(home, []) && home.write(`${CODEX}/state_6.sqlite`, ''),
  'a dropped column': (home) => database(home, [], { version: 90, sql: 'ALTER TABLE threads DROP thread_section_id' }),
  'no section for pins': (home) => database(home, [], { sql: 'DELETE FROM thread_sections' }),
  'a folder of databases that is away': (home) => home.write(`${CODEX}/config.toml`, 'sqlite_home = "/no/such/disk"'),
};
for (const [what, make] of Object.entries(UNKNOWN))
  test(
    `with ${what} the pins are unknown`,
    inHome((home) => assert.is(make(home) && pinsIn(home), 'unknown')),
  );

test(
  'a database from before pins has none',
  inHome((home) => {
    database(home, [thread(home)], { version: 30, sql: 'ALTER TABLE threads DROP thread_section_id' });
    assert.equal(pinsIn(home), []);
  }),
);

test(
  'a database that was moved is found',
  inHome((home) => {
    const row = thread(home);
    database(home, [row], { pinned: [row], root: 'fast' });
    assert.equal(pinsIn(home, { CODEX_SQLITE_HOME: home.path('fast') }), [row.id]);
    home.write(`${CODEX}/config.toml`, 'sqlite_home = "~/fast" # on the other disk\r\n');
    assert.equal(pinsIn(home), [row.id]);
  }),
);

test(
  'a thread with a lock file is open',
  inHome((home) => {
    const open = thread(home);
    openThread(home, open);
    home.write(`${CODEX}/thread-writer-locks/.coordination.lock`, '');
    assert.equal(
      openThreads([home.path(CODEX), home.dir]).map(({ sessionId }) => sessionId),
      [open.id],
    );
  }),
);

test(
  'the lock for a move keeps another program out until it is released',
  inHome((home) => {
    const lock = home.write(`${CODEX}/thread-writer-locks/.coordination.lock`, '');
    const script = 'use Fcntl ":flock"; open my $file, "<", shift; exit !flock $file, LOCK_EX | LOCK_NB';
    const isFree = () => spawnSync('perl', ['-e', script, lock]).status === 0;
    const release = keepStill(home.path(CODEX));
    assert.is(isFree(), false);
    release();
    assert.is(isFree(), true);
  }),
);

test.run();
