// Links, FIFOs and names that no string can spell. The real process runs, so that a hang ends in a failure.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, RECORDS, STATE, TRASH, VAULT } from '../support/home.js';
import { message, uuidOf } from '../support/transcripts.js';
import { assertInvariant, observe } from './oracle.js';
import { ARCHIVE, handoff, PRUNE, RETAIN } from './scenarios.js';

const SWEEP = { name: 'sweep', action: 'sweep', what: ['traces', 'caches'] };
const files = { 'SIDE/tool-results/a.txt': 'a large output' };

function judged(home, line, options) {
  const before = observe(home);
  const result = home.run(line);
  assertInvariant(before, observe(home), options);
  assert.not.match(result.stderr, /\n +at /);
  return result;
}

/** Tells the oracle that the link or FIFO at that path may be treated like a file of the client's. */
const countAsClients = (home, path) => home.ledger.enter(observe(home).files.get(home.path(path)), 'side file');

const ODDITIES = {
  'a FIFO': (path) => execFileSync('mkfifo', [path]),
  'a symlink loop': (path) => fs.symlinkSync(path, path),
};

for (const [what, make] of Object.entries(ODDITIES)) {
  const plant = (home, path) => {
    home.mkdir(dirname(home.path(path)));
    make(home.path(path));
    fs.lutimesSync(home.path(path), 1e9, 1e9);
  };

  test(
    `${what} wherever a profile is read stops no rule and no report`,
    inHome((home) => {
      const rules = [PRUNE, ARCHIVE, RETAIN, handoff('move')];
      const sessions = rules.map(({ name }) => home.session({ project: name, age: 12, files }));
      home.mkdir('.claude-profiles/backup');
      home.policy([...rules.map((rule) => ({ ...rule, match: { project: `~/${rule.name}` } })), SWEEP]);
      const project = dirname(sessions[0].path);
      const places = [
        ...sessions.map(({ side }) => `${side}/odd`),
        ...[`${uuidOf('odd')}.jsonl`, 'agent-odd.jsonl', 'memory/MEMORY.md'].map((name) => `${project}/${name}`),
        ...['settings.json', 'sessions/1.json', 'debug/odd', 'history.jsonl', '.claude.json'].map(
          (it) => `.claude/${it}`,
        ),
        'prune/.claude/settings.json',
        'prune/.git',
      ];
      for (const place of places) plant(home, place);
      for (const place of places.filter((it) => it.endsWith('/odd'))) countAsClients(home, place);
      const { code, output } = judged(home, 'apply');
      assert.is(code, 0, output);
      assert.equal(
        sessions.map(({ path }) => home.exists(path)),
        [false, false, true, false],
      );
      for (const line of ['doctor', 'sessions --all --grep output', 'undo']) judged(home, line);
    }),
  );

  test(
    `${what} among sessionctl's own files is named`,
    inHome((home) => {
      home.session({ age: 12 });
      home.policy([PRUNE]);
      const entry = `${TRASH}/2001-01-01T000000.000Z-00000000/000001/entry.json`;
      for (const place of [`${RECORDS}/holds.json`, `${STATE}/audit/000001.jsonl`, entry]) {
        plant(home, place);
        const { code, stderr } = home.run('apply');
        assert.is(code, 1);
        assert.match(stderr, home.path(place));
        fs.unlinkSync(home.path(place));
      }
    }),
  );
}

test(
  'a name that is not UTF-8 holds its session, and is never touched',
  inHome((home) => {
    const [plain, odd] = [home.session({ age: 12 }), home.session({ age: 12, files })];
    home.policy([PRUNE, SWEEP]);
    const spell = (folder, ending = '') =>
      Buffer.concat([Buffer.from(`${home.mkdir(folder)}/caf`), Buffer.from([0xe9]), Buffer.from(ending)]);
    const names = [
      spell(odd.side),
      spell('.claude/debug'),
      spell(dirname(odd.path), '.jsonl'),
      spell('.claude/projects'),
    ];
    try {
      for (const name of names.slice(0, -1)) fs.writeFileSync(name, 'bytes');
    } catch (error) {
      // APFS has no such names.
      assert.is(error.code, 'EILSEQ');
      return;
    }
    fs.mkdirSync(names.at(-1));
    assert.is(judged(home, 'apply').code, 0);
    assert.equal(
      [plain.path, odd.path, ...names].map((path) => fs.existsSync(path)),
      [false, true, true, true, true, true],
    );
    assert.equal(home.verdicts([odd]), ['held']);
    for (const name of names) fs.rmSync(name, { recursive: true });
  }),
);

for (const permanent of [false, true]) {
  test(
    `a prune${permanent ? ' for good' : ''} removes nothing through a project folder or side folder that is a link`,
    inHome((home) => {
      const [inLinked, withLinked] = ['one', 'two'].map((project) => home.session({ project, age: 12, files }));
      home.mkdir('outside');
      for (const [folder, name] of [
        [dirname(inLinked.path), 'outside/project'],
        [withLinked.side, 'outside/side'],
      ]) {
        fs.renameSync(folder, home.path(name));
        home.symlink(name, folder);
        fs.lutimesSync(folder, 1e9, 1e9);
      }
      countAsClients(home, withLinked.side);
      const outside = home.snapshot('outside');
      home.policy([{ ...PRUNE, permanent }, SWEEP]);
      assert.is(judged(home, 'apply', { permanent: (path) => permanent && path.includes(withLinked.id) }).code, 0);
      home.ok('trash empty --yes');
      assert.equal([withLinked.path, inLinked.path].map(home.exists), [false, true]);
      assert.equal(home.snapshot('outside'), outside);
    }),
  );
}

test(
  'a trash and a state folder that are links to elsewhere work',
  inHome((home) => {
    const session = home.session({ age: 12, files });
    for (const path of [TRASH, STATE]) home.symlink(home.mkdir(`elsewhere/${path}`), path);
    home.policy([PRUNE, { ...RETAIN, match: { named: true } }]);
    home.ok('apply');
    assert.not(home.exists(session.path));
    home.ok('undo');
    assert.ok(home.exists(session.path));
  }),
);

test(
  "a retained fork keeps the files that it points to in its pruned parent's folder",
  inHome((home) => {
    const parent = home.session({ age: 20, files: { ...files, 'SIDE/tool-results/b.txt': 'not pointed to' } });
    const pointer = `${parent.side}/tool-results/a.txt`;
    const result = [{ type: 'tool_result', content: `Full output saved to: ${pointer}` }];
    home.session({ age: 20, name: 'fork', records: [message('user', result, { ...parent.context, key: 'result' })] });
    home.policy([PRUNE, SWEEP, { ...RETAIN, match: { named: true } }]);
    assert.is(judged(home, 'apply').code, 0);
    home.ok('apply', { days: 20 });
    assert.not(home.exists(parent.path));
    assert.equal(Object.values(home.snapshot(parent.side)), ['a large output']);
  }),
);

test(
  'when the cleanup deletes an open session and the client starts a stub, the vault keeps it all and apply says so',
  inHome((home) => {
    const session = home.session({ age: 12, turns: 5, files });
    const whole = home.read(session.path);
    home.policy([{ ...RETAIN, match: { project: '~/code' } }]);
    home.ok('apply');
    home.open(session);
    home.remove(session.path);
    for (const prompt of ['into the stub', 'and on'.repeat(2000)]) {
      home.resume(session, prompt, 0);
      assert.match(judged(home, 'apply').stdout, 'vanished');
      assert.is(home.read(session.path.replace('.claude', `${VAULT}/default`)), whole);
    }
  }),
);

test.run();
