// What goes from Codex's own records with a thread's last copy.
import { statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { forget } from '../../src/agents/codex/forgetting/forget.js';
import { removeLines } from '../../src/agents/codex/forgetting/edit-lines.js';
import { CODEX, database, openThread, standInCodex, thread } from '../support/codex.js';
import { inHome, ROOT } from '../support/home.js';
import { unwrapped } from '../support/typed-prompts.js';

const [HISTORY, NAMES] = [`${CODEX}/history.jsonl`, `${CODEX}/session_index.jsonl`];

/** Two named and typed threads, the first with a subagent. */
function setUp(home, policy = {}) {
  home.policy({ agents: ['codex'], rules: [], ...policy });
  const doomed = thread(home, { prompts: ['quokka'], name: 'Quokka', typed: true });
  const [subagent, other] = [thread(home, { parent: doomed }), thread(home, { name: 'Other', typed: true })];
  database(home, [doomed, subagent, other], { edges: [[doomed, subagent]] });
  standInCodex(home, `exec '${process.execPath}' '${ROOT}/test/support/codex-server.js'`);
  return { doomed, subagent, other };
}

const asked = (home) =>
  home.exists('asked')
    ? home
        .read('asked')
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line))
    : [];
const askedIds = (home) => asked(home).map(({ id }) => id);

test(
  "a deletion for good takes the thread's lines in place, and has Codex delete it and its subagent",
  inHome((home) => {
    const { doomed, subagent, other } = setUp(home);
    const { ino } = statSync(home.path(HISTORY));
    const before = home.snapshot(CODEX);
    home.ok(`clear ${doomed.id} --permanent --dry-run`);
    assert.equal([home.snapshot(CODEX), asked(home)], [before, []]);

    const output = unwrapped(home.ok(`clear ${doomed.id} --permanent --yes`, { env: { OPENAI_API_KEY: 'dummy' } }));
    assert.equal(askedIds(home), [doomed.id, subagent.id]);
    assert.not.ok('OPENAI_API_KEY' in asked(home)[0].env);
    for (const file of [HISTORY, NAMES]) assert.match(home.read(file), new RegExp(`^[^\\n]*${other.id}[^\\n]*\\n$`));
    assert.is(statSync(home.path(HISTORY)).ino, ino);
    assert.match(output, 'unused pages');
    assert.not.match(output, 'Codex keeps');
  }),
);

test(
  'the records stay while the trash or a backup has a copy, and go with the last',
  inHome((home) => {
    const { doomed, subagent } = setUp(home, { profiles: { spare: { path: '~/spare', agent: 'codex' } } });
    home.mkdir('spare');
    home.ok(`handoff spare ${doomed.id}`);
    home.ok(`clear ${doomed.id} -p codex --yes`);
    home.ok('trash empty --yes');
    assert.equal(askedIds(home), []);
    assert.match(home.read(NAMES), doomed.id);
    home.ok(`clear ${doomed.id} --yes`);
    assert.equal(askedIds(home), []);
    home.ok('apply', { days: 60 });
    assert.equal(askedIds(home), [doomed.id, subagent.id]);
    assert.not.match(home.read(NAMES), doomed.id);
  }),
);

const OBSTACLES = {
  'no codex on the PATH': (home) => void (home.env.PATH = home.mkdir('nothing')),
  'gave no answer': (home) => standInCodex(home, 'exit 2'),
  'not a database': (home) => home.write(`${CODEX}/state_5.sqlite`, 'x'.repeat(5000)),
  "may be a subagent's": (home) => home.write(thread(home).path, 'not a header\n'),
};
for (const [cause, make] of Object.entries(OBSTACLES)) {
  test(
    `with "${cause}" the files go, and what stays is said once`,
    inHome((home) => {
      const { doomed } = setUp(home);
      make(home);
      assert.match(
        unwrapped(home.ok(`clear ${doomed.id} --permanent --yes`)),
        new RegExp(`Codex keeps .*state_5\\.sqlite: .*${cause}`),
      );
      assert.equal([home.exists(doomed.path), askedIds(home)], [false, []]);
      assert.not.match(home.exits(0, 'apply').output, 'Codex keeps');
    }),
  );
}

test(
  'a step that a later run carries out spares a thread that is back, is open, or has a subagent',
  inHome(async (home) => {
    const { doomed, other } = setUp(home);
    const [reviewed, open] = [thread(home), thread(home)];
    thread(home, { parent: reviewed });
    openThread(home, open);
    for (const path of [doomed.path, reviewed.path, open.path, `${CODEX}/state_5.sqlite`]) home.remove(path);
    const all = [doomed, other, reviewed, open];
    database(home, all);
    const steps = [`${CODEX}/state_5.sqlite`, NAMES].map((path) => ({
      path: home.path(path),
      ids: all.map(({ id }) => id),
    }));
    const { errors, notices } = await forget(steps, { home: home.dir, variables: {}, searchPath: home.env.PATH });
    assert.equal([errors.size, askedIds(home), notices.map(({ figures }) => figures.ids)], [0, [], [steps[0].ids]]);
    assert.match(home.read(NAMES), other.id);
  }),
);

test(
  'an edit keeps the other lines byte for byte, and clears the blank line of one that was cut short',
  inHome((home) => {
    const path = home.write('lines', '\ufeffa\r\n\ngone 1\nb\ngone 2\n     \nstill grow');
    for (let times = 0; times < 2; times++) removeLines(path, (line) => line.includes('gone'));
    assert.match(home.read(path), /^\ufeffa\r\n\nb\n +\nstill grow$/);
    home.write(path, `${home.read(path)}n\n`);
    removeLines(path, () => false);
    assert.is(home.read(path), '\ufeffa\r\n\nb\nstill grown\n');
  }),
);

test(
  'a thread in the trash is found by its name',
  inHome((home) => {
    const { other } = setUp(home);
    home.ok(`clear ${other.id} --yes`);
    assert.equal(
      home.json('find other').map(({ id }) => id),
      [other.id],
    );
  }),
);

test.run();
