// A safety copy follows what happens to its original, and a copy vouches only for what it really holds.
import * as fs from 'node:fs';
import { dirname, relative } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH, VAULT } from '../../support/home.js';
import { folderOf, jsonl, message } from '../../support/transcripts.js';

const KEEP = { name: 'keep', action: 'retain' };
const LAPSED = { ...KEEP, match: { named: true } };
const SHELVE = { name: 'shelve', action: 'archive', match: { olderThan: '1d' } };
const BACKED_UP = { name: 'old', action: 'prune', match: { olderThan: '30d', backedUpIn: 'backup' } };
const RESULT = { 'SIDE/tool-results/r.txt': 'the result' };

const inVault = (home, path, vault = VAULT) => home.path(vault, 'default', relative(home.path('.claude'), path));
const isLinked = (home, path) => fs.statSync(path).ino === fs.statSync(inVault(home, path)).ino;
const mentions = (home, folder, text) => Object.values(home.snapshot(folder)).some((it) => it.includes(text));
const commandsIn = (text) => [...text.matchAll(/"sessionctl ([^"]+)"/g)].map(([, command]) => command);
const findingsOf = (home) => JSON.parse(home.run('doctor --only vault-integrity --json').stdout).findings;

function assertSettled(home) {
  const { actions, notices } = home.json('apply');
  assert.equal({ actions, notices, findings: findingsOf(home) }, { actions: [], notices: [], findings: [] });
}

/** The commands of the one notice, which `doctor` must give too. */
function adviceOf(home, kind) {
  const { notices } = home.json('apply');
  assert.equal(
    notices.map((it) => it.kind),
    [kind],
  );
  const commands = commandsIn(notices[0].message);
  assert.equal(
    findingsOf(home).map(({ fix }) => commandsIn(fix)),
    [commands],
  );
  return commands;
}

/** As `sed -i` does it: a new file under the old name. */
function edit(home, path, from, to) {
  home.write(`${path}.tmp`, home.read(path).replaceAll(from, to), 1);
  fs.renameSync(`${path}.tmp`, path);
}

function relocate(home, session, { withSide = true, project = 'code/shop' } = {}) {
  const cwd = home.mkdir(project);
  const side = `${home.mkdir(`.claude/projects/${folderOf(cwd)}`)}/${session.id}`;
  fs.renameSync(session.path, `${side}.jsonl`);
  if (withSide) fs.renameSync(session.side, side);
  fs.appendFileSync(`${side}.jsonl`, jsonl([{ type: 'relocated', relocatedCwd: cwd, sessionId: session.id }]));
  return { ...session, path: home.age(`${side}.jsonl`, 2), side: withSide ? side : session.side };
}

/** Runs the test with the vault on the home's disk, and on another if the machine has one. */
function onEachDisk(name, body) {
  test(
    name,
    inHome((home) => body(home, home.mkdir(VAULT))),
  );
  const hasOtherDisk = fs.existsSync('/dev/shm');
  (hasOtherDisk ? test : test.skip)(
    `${name}, across disks`,
    inHome((home) => {
      const vault = fs.mkdtempSync('/dev/shm/vault-');
      try {
        body(home, vault);
      } finally {
        fs.rmSync(vault, { recursive: true });
      }
    }),
  );
}

for (const withSide of [true, false]) {
  onEachDisk(
    `a safety copy follows a move by the client, ${withSide ? 'with' : 'without'} its folder`,
    (home, vault) => {
      const before = home.session({ files: RESULT });
      home.policy({ vault, rules: [KEEP] });
      home.ok('apply');
      const moved = relocate(home, before, { withSide });

      const { sessions, notices } = home.json('apply');
      assert.equal([sessions.map(({ standing }) => standing), notices], [['present'], []]);
      assert.equal(
        Object.values(home.snapshot(`${vault}/default/projects`)).sort(),
        [home.read(moved.path), 'the result'].sort(),
      );
      assert.ok(home.exists(inVault(home, moved.path, vault)));
      assert.ok(home.exists(inVault(home, `${moved.side}/tool-results/r.txt`, vault)));
      assert.is(home.exists(inVault(home, dirname(before.path), vault)), !withSide);
      assertSettled(home);
    },
  );
}

onEachDisk('after a move, a safety copy that no rule asks for is let go', (home, vault) => {
  const session = home.session({ files: RESULT });
  home.policy({ vault, rules: [KEEP] });
  home.ok('apply');
  relocate(home, session);
  home.policy({ vault, rules: [LAPSED] });
  assert.equal(home.json('apply').notices, []);
  assert.equal(home.snapshot(`${vault}/default/projects`), {});
  assertSettled(home);
});

onEachDisk('a moved session is archived once, and undo takes that back', (home, vault) => {
  const session = home.session({ files: RESULT });
  home.policy({ vault, rules: [KEEP] });
  home.ok('apply');
  const moved = relocate(home, session);
  const before = home.snapshot('.claude/projects');
  home.policy({ vault, rules: [SHELVE] });
  home.ok('apply');
  assert.equal(
    Object.keys(home.snapshot(`${vault}/default/projects`)).map((path) => home.path(path)),
    [`${moved.side}/tool-results/r.txt`, moved.path].map((path) => inVault(home, path, vault)),
  );
  home.ok('undo');
  assert.equal(home.snapshot('.claude/projects'), before);
});

for (const command of ['apply', 'restore --vanished']) {
  test(
    `a safety copy that the vault has in both the old folder and the new is one again after ${command}`,
    inHome((home) => {
      const session = home.session({ files: RESULT });
      home.policy([KEEP]);
      home.ok('apply');
      const moved = relocate(home, session);
      fs.cpSync(dirname(moved.path), inVault(home, dirname(moved.path)), { recursive: true });
      home.ok(command);
      assert.equal(home.snapshot(inVault(home, dirname(session.path))), {});
      home.ok('apply');
      assert.ok(isLinked(home, moved.path));
      assertSettled(home);
    }),
  );
}

test(
  'a stub in another folder is not taken for the moved session',
  inHome((home) => {
    const session = home.session({ prompts: ['the work'] });
    home.policy([KEEP]);
    home.ok('apply');
    home.remove(session.path);
    home.session({ id: session.id, project: 'code/shop', prompts: ['afresh'] });
    assert.equal(
      home
        .json('apply')
        .sessions.map(({ standing }) => standing)
        .sort(),
      ['present', 'vanished'],
    );
    assert.match(home.read(inVault(home, session.path)), 'the work');
  }),
);

const rewriting = (change) => (records) => jsonl(records.map(change));
const BACKUPS = {
  'the text blanked': [
    false,
    rewriting((it) => (it.message ? { ...it, message: { ...it.message, content: '' } } : it)),
  ],
  "a tool's output left out": [false, rewriting((it) => ({ ...it, toolUseResult: undefined }))],
  'a queued message left out': [false, (records) => jsonl(records.filter(({ uuid }) => uuid))],
  'another folder, branch and token count': [
    true,
    rewriting((it) => ({ ...it, cwd: '/x', gitBranch: 'x', message: it.message && { ...it.message, usage: {} } })),
  ],
  'its keys in another order': [true, rewriting((it) => Object.fromEntries(Object.entries(it).reverse()))],
  'two records on one line': [true, (records) => jsonl(records).replace('\n', '')],
};
for (const [difference, [vouches, write]] of Object.entries(BACKUPS)) {
  test(
    `a backup with ${difference} ${vouches ? 'vouches' : 'does not vouch'} for the original`,
    inHome((home) => {
      const session = home.session({ age: 40, turns: 2 });
      const records = [
        ...home
          .read(session.path)
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line)),
        { type: 'queue-operation', operation: 'enqueue', timestamp: '2020-01-01T00:00:00.000Z', content: 'and this' },
        message('user', 'done', { ...session.context, key: 'tool', toolUseResult: { stdout: 'all of it' } }),
      ];
      home.write(session.path, jsonl(records), 40);
      home.write(session.in('backup'), write(records), 40);
      home.policy([{ ...BACKED_UP, match: { ...BACKED_UP.match, profile: 'default' } }]);
      home.ok('apply');
      assert.is(home.exists(session.path), !vouches);
    }),
  );
}

test(
  'a backup that is blanked in the middle, with its size and mtime kept, does not vouch either',
  inHome((home) => {
    const padding = (letter) => letter.repeat(3000);
    const session = home.session({ age: 40, prompts: [padding('a'), 'precious', padding('b')] });
    home.write(session.in('backup'), home.read(session.path).replaceAll('precious', '        '), 40);
    home.policy([{ ...BACKED_UP, match: { ...BACKED_UP.match, profile: 'default' } }]);
    home.ok('apply');
    assert.ok(home.exists(session.path));
  }),
);

function editedSession(home, vault, { inSideFile = false } = {}) {
  const session = inSideFile
    ? home.session({ files: { 'SIDE/tool-results/r.txt': 'it is hunter2' } })
    : home.session({ prompts: ['it is hunter2', 'thanks'] });
  const path = inSideFile ? `${session.side}/tool-results/r.txt` : session.path;
  home.policy({ vault, rules: [KEEP] });
  home.ok('apply');
  const original = home.read(path);
  edit(home, path, 'hunter2', '***');
  return { session, path, original };
}

for (const inSideFile of [false, true]) {
  const where = inSideFile ? 'a tool result' : 'a transcript';
  onEachDisk(`a password that was taken out of ${where} goes by the printed command`, (home, vault) => {
    const { path } = editedSession(home, vault, { inSideFile });
    adviceOf(home, 'older-text');
    assert.is(home.read(inVault(home, path, vault)), home.read(path));
    assert.ok(mentions(home, vault, 'hunter2'));
    const [drop] = adviceOf(home, 'older-text');
    assert.match(home.ok('apply'), drop);
    home.ok(drop);
    assert.not(mentions(home, '.', 'hunter2') || mentions(home, vault, 'hunter2'));
    assertSettled(home);
  });

  onEachDisk(
    `the older text of ${where} comes back by the printed command, and undo takes that back`,
    (home, vault) => {
      const { path, original } = editedSession(home, vault, { inSideFile });
      home.ok(adviceOf(home, 'older-text')[1]);
      assert.equal([home.read(path), home.read(inVault(home, path, vault))], [original, original]);
      assertSettled(home);
      home.ok('undo');
      assert.match(home.read(path), '***');
      adviceOf(home, 'older-text');
    },
  );
}

onEachDisk('an edit that keeps the size and the mtime is noticed too', (home, vault) => {
  const session = home.session({ prompts: ['a'.repeat(3000), 'it is hunter2', 'b'.repeat(3000)], age: 1 });
  home.policy({ vault, rules: [KEEP] });
  home.ok('apply');
  edit(home, session.path, 'hunter2', '*******');
  adviceOf(home, 'older-text');
});

for (const [at, isKept] of [false, true].entries()) {
  test(
    `doctor's command to ${isKept ? 'bring back' : 'drop'} the older text works before any apply`,
    inHome((home) => {
      const { path } = editedSession(home, home.mkdir(VAULT));
      home.ok(commandsIn(findingsOf(home)[0].fix)[at]);
      assert.equal([mentions(home, '.', 'hunter2'), isLinked(home, path)], [isKept, true]);
      assertSettled(home);
    }),
  );
}

test(
  'the older text outlasts the protection and the trash, and replaces later work only by force',
  inHome((home) => {
    const { session, original } = editedSession(home, home.mkdir(VAULT));
    home.ok('apply');
    home.resume(session, 'later work');
    home.policy([LAPSED]);
    home.ok('apply', { days: 20 });
    home.exits(3, `restore ${session.id} --older-text`);
    home.ok(adviceOf(home, 'older-text')[1]);
    assert.equal([home.read(session.path), mentions(home, TRASH, 'later work')], [original, true]);
  }),
);

test(
  'an edited session is archived with its new text, and the older one is still reported',
  inHome((home) => {
    const { session } = editedSession(home, home.mkdir(VAULT));
    home.policy([SHELVE]);
    home.ok('apply');
    assert.match(home.read(inVault(home, session.path)), '***');
    home.ok(adviceOf(home, 'older-text')[0]);
    assert.not(mentions(home, '.', 'hunter2'));
  }),
);

test(
  'a password whose lines were deleted can be dropped too',
  inHome((home) => {
    const session = home.session({ prompts: ['hello', 'it is hunter2', 'thanks'] });
    home.policy([KEEP]);
    home.ok('apply');
    edit(home, session.path, /.*hunter2.*\n/g, '');
    const [{ message: text }] = home.json('apply').notices;
    assert.match(text, '--accept-loss');
    home.ok(`restore ${session.id} --accept-loss`);
    assert.ok(isLinked(home, session.path));
    home.ok(adviceOf(home, 'older-text')[0]);
    assert.not(mentions(home, '.', 'hunter2'));
    assertSettled(home);
  }),
);

function cutSession(home, rules = [KEEP]) {
  const session = home.session({ turns: 3 });
  home.policy(rules);
  home.ok('apply');
  const whole = home.read(session.path);
  fs.truncateSync(session.path, whole.indexOf('\n') + 1);
  return { session, whole };
}

test(
  'a transcript that was cut short in place is reported until the loss is accepted',
  inHome((home) => {
    const { session } = cutSession(home);
    adviceOf(home, 'overwritten');
    assert.is(findingsOf(home)[0].level, 'error');
    home.resume(session, 'more than was lost '.repeat(200));
    home.policy([LAPSED]);
    adviceOf(home, 'overwritten');
    home.policy([KEEP]);
    home.ok(adviceOf(home, 'overwritten')[0]);
    assertSettled(home);
    fs.truncateSync(session.path, 10);
    adviceOf(home, 'overwritten');
  }),
);

test(
  'or until it is mended from a backup, by the printed command',
  inHome((home) => {
    home.mkdir('.claude-profiles/backup');
    const { session, whole } = cutSession(home, [
      KEEP,
      { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' },
    ]);
    home.ok(adviceOf(home, 'overwritten')[0]);
    assert.is(home.read(session.path), whole);
    assert.equal(home.json('apply').notices, []);
    assertSettled(home);
  }),
);

test(
  'a cut shows even if the transcript has outgrown it by the next run, and mere growth does not',
  inHome((home) => {
    const other = home.session();
    const { session } = cutSession(home);
    for (const it of [session, other]) home.resume(it, 'more than was lost '.repeat(200));
    assert.equal(
      home.json('apply').notices.map((it) => [it.kind, it.session]),
      [['overwritten', session.id]],
    );
  }),
);

test(
  'hard links that a copy of the profile broke are made again',
  inHome((home) => {
    const session = home.session({ files: RESULT });
    home.policy([KEEP]);
    home.ok('apply');
    fs.renameSync(home.path('.claude'), home.path('old'));
    fs.cpSync(home.path('old'), home.path('.claude'), { recursive: true, preserveTimestamps: true });
    home.ok('apply');
    assert.equal(
      [session.path, `${session.side}/tool-results/r.txt`].map((path) => isLinked(home, path)),
      [true, true],
    );
    assert.equal(home.snapshot(TRASH), {});
    assertSettled(home);
  }),
);

test(
  'on a disk without hard links, the copy is not made again every night',
  inHome((home) => {
    const session = home.session();
    home.policy([KEEP]);
    const refusal =
      "require('node:fs').linkSync = () => { throw Object.assign(new Error('no links'), { code: 'EPERM' }); };";
    const node = ['--require', home.write('no-links.cjs', refusal)];
    home.ok('apply', { node });
    assert.not(isLinked(home, session.path));
    assert.equal(home.json('apply', { node }).actions, []);
  }),
);

function namedSession(home, promptsInTarget) {
  const session = home.session({ name: 'Release plan', prompts: ['one'] });
  const opened = { type: 'cost-state', sessionId: session.id };
  home.session({ id: session.id, profile: 'work', prompts: promptsInTarget, records: [opened] });
  home.policy([{ name: 'on', action: 'handoff', to: 'work', mode: 'move', match: { profile: 'default' } }]);
  return session;
}

test(
  'a rule brings the name to a profile that has only the messages',
  inHome((home) => {
    const session = namedSession(home, ['one']);
    home.ok('apply');
    assert.equal([home.exists(session.path), home.read(session.in('work')).includes('Release plan')], [false, true]);
    assertSettled(home);
  }),
);

test(
  'and does not move it away from its name where the target is further along',
  inHome((home) => {
    const session = namedSession(home, ['one', 'two']);
    assert.match(home.json('apply').notices[0].message, 'lacks the name');
    assert.ok(home.exists(session.path));
  }),
);

for (const together of [false, true]) {
  test(
    `an archived fork keeps the tool results of a parent that only the vault had, pruned ${together ? 'in that run' : 'later'}`,
    inHome((home) => {
      const parent = home.session({ age: 2, files: RESULT });
      home.policy([KEEP]);
      home.ok('apply');
      for (const path of [parent.path, parent.side]) home.remove(path);
      const fork = home.session({ age: 3, prompts: [`see ${parent.side}/tool-results/r.txt`] });
      const shelve = { ...SHELVE, match: { id: fork.id } };
      home.policy([shelve]);
      if (!together) home.ok('apply');
      home.policy([shelve, { name: 'drop', action: 'prune', match: { id: parent.id }, permanent: true }]);
      home.ok('apply');
      assert.not(home.exists(inVault(home, parent.path)));
      home.ok(`restore ${fork.id}`);
      assert.ok(mentions(home, '.claude/projects', 'the result'));
    }),
  );
}

test.run();
