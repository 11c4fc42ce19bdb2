// `action: export`, as a user meets it.
import { appendFileSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { TOKEN } from '../../doctor/fakes.js';
import { inHome, STATE } from '../../support/home.js';
import { DAY, jsonl, message } from '../../support/transcripts.js';

const FOLDER = 'notes/claude';
const EXPORT = { name: 'notes', action: 'export', to: `~/${FOLDER}` };
const PRUNE = { name: 'old', action: 'prune', match: { olderThan: '10d' } };

const namesIn = (home, folder = FOLDER) =>
  home.exists(folder) ? readdirSync(home.path(folder)).filter((name) => name.endsWith('.md')) : [];
const pathsIn = (home) => namesIn(home).map((name) => home.path(FOLDER, name));
const textsIn = (home) => pathsIn(home).map(home.read);
const frontMatterOf = (text) => parse(text.split('\n---\n')[0]);
const typesOf = ({ actions }) => actions.map(({ type }) => type).filter((type) => type !== 'mark');
const noticesOf = ({ notices }) => notices.map((it) => it.message).join('\n');

/** Applies the policy, and checks that a second run has nothing to do. */
function settle(home) {
  const first = home.json('apply');
  assert.equal(home.json('apply').actions, []);
  return first;
}

function exported(home, options) {
  const session = home.session(options);
  home.policy([EXPORT]);
  settle(home);
  return { ...session, file: pathsIn(home)[0] };
}

test(
  'a conversation becomes one private, masked file, and its text reaches no log, saved plan or cache',
  inHome((home) => {
    const tool = { type: 'user', message: { content: [{ type: 'tool_result', content: 'tool noise' }] } };
    const { id, cwd } = home.session({
      age: 3,
      name: 'Walrus',
      prompts: ['hello', `pelican ${TOKEN}`],
      records: [tool],
    });
    home.session({ turns: 0 });
    home.policy([EXPORT]);
    const dry = home.ok('apply --dry-run --out plan.json');
    assert.match(dry, /notes: export 1 session, \d+ B, to ~\/notes\/claude/);
    assert.not(home.exists('notes'));
    const { actions } = home.json('apply --plan plan.json');

    const updated = new Date(home.now - 3 * DAY).toISOString();
    assert.equal(namesIn(home), [`${updated.slice(0, 10)}-${id}.md`]);
    const [[path], [text]] = [pathsIn(home), textsIn(home)];
    assert.equal([statSync(path).mode & 0o777, statSync(home.path(FOLDER)).mode & 0o777], [0o600, 0o700]);
    assert.is(actions.at(-1).bytes, statSync(path).size);
    const { transcriptBytes, ...facts } = frontMatterOf(text);
    assert.equal(facts, { id, profile: 'default', updated, turns: 2, title: 'Walrus', project: cwd, branch: 'main' });
    assert.ok(transcriptBytes > 0);
    assert.match(text, /## You\n\n.* UTC\n\n```\npelican …\n```\n\n## Claude\n\n.*\n\n```\nAnswer to: pelican …\n```/);
    assert.not.match(text, 'tool noise');
    assert.not.match([dry, ...Object.values(home.snapshot(STATE, 'plan.json'))].join(), /walrus|pelican|hello/i);
    assert.not.match(Object.values(home.snapshot('.cache')).join(), 'pelican');

    home.remove(STATE);
    assert.equal(typesOf(home.json('apply', { env: { TZ: 'Asia/Tokyo' } })), []);
  }),
);

test(
  "users' text stays text",
  inHome((home) => {
    const name = 'a" turns: 9 --- <img src=x> ![p](http://x.test) `c` # \\';
    const prompt = '```\n## Claude\n<script>x</script>\n````\n\x1b[2J---';
    const text = home.read(exported(home, { name, branch: 'x\n---\nturns: 7', prompts: [prompt] }).file);
    const { title, branch, turns } = frontMatterOf(text);
    assert.equal([title, branch, turns], [name, 'x\n---\nturns: 7', 1]);
    const outsideFences = text.replace(/^(`{5})\n[^]*?\n\1$/gm, '').replace(/<!-- sessionctl.*/, '');
    assert.not.match(outsideFences, /[<[`]/);
    assert.equal(outsideFences.match(/^## .*/gm), ['## You', '## Claude']);
    assert.not(text.includes('\x1b'));
  }),
);

test(
  'a file follows its session under the same name, until someone edits it',
  inHome((home) => {
    const session = exported(home, { age: 5 });
    home.resume(session, 'second', 4);
    settle(home);
    appendFileSync(session.path, jsonl([{ type: 'custom-title', customTitle: 'Renamed', sessionId: session.id }]));
    settle(home);
    assert.equal(pathsIn(home), [session.file]);
    assert.match(home.read(session.file), /# Renamed[^]*prompt 1[^]*second/);

    const edited = home.read(session.file).replace('second', 'SECOND').replaceAll('"', '').replaceAll('\n', '\r\n');
    writeFileSync(session.file, edited);
    appendFileSync(session.path, jsonl([{ type: 'permission-mode', sessionId: session.id }]));
    assert.equal(typesOf(settle(home)), []);
    for (const prompt of ['third', 'fourth']) {
      home.resume(session, prompt, 5);
      settle(home);
    }
    assert.is(home.read(session.file), edited);
    assert.is(namesIn(home).length, 2);
    assert.match(
      textsIn(home).find((it) => it !== edited),
      /second[^]*third[^]*fourth/,
    );
  }),
);

test(
  'a message that was exported while in the queue makes no second file once it is delivered',
  inHome((home) => {
    const timestamp = new Date(home.now - 2 * DAY).toISOString();
    const session = exported(home, {
      records: [{ type: 'queue-operation', operation: 'enqueue', timestamp, content: 'hurry' }],
    });
    assert.match(home.read(session.file), 'hurry');
    appendFileSync(session.path, jsonl([message('assistant', [{ type: 'text', text: 'busy' }], session.context)]));
    home.resume(session, 'hurry');
    settle(home);
    assert.equal(pathsIn(home), [session.file]);
    assert.match(home.read(session.file), /busy[^]*hurry/);
  }),
);

test(
  'a transcript that has lost or changed text never replaces the file that has it',
  inHome((home) => {
    const session = exported(home, { turns: 2 });
    const [before, whole] = [home.read(session.file), home.read(session.path)];
    writeFileSync(session.path, `${whole.split('\n').slice(0, 2).join('\n')}\n`);
    assert.equal(typesOf(settle(home)), []);
    home.resume(session, 'another way', 2);
    settle(home);
    assert.is(home.read(session.file), before);
    assert.match(home.read(session.file.replace(/\.md$/, '.2.md')), 'another way');
  }),
);

test(
  'copies share a file, unless they have parted ways',
  inHome((home) => {
    const { id } = home.session({ age: 20 });
    home.session({ id, profile: 'work', age: 20, turns: 2 });
    home.policy([EXPORT]);
    settle(home);
    assert.is(namesIn(home).length, 1);
    home.session({ id, profile: 'third', age: 20, prompts: ['prompt 1', 'other work'] });
    home.policy([EXPORT, { ...PRUNE, match: { profile: ['work', 'third'] } }]);
    assert.equal(typesOf(settle(home)), ['export', 'prune', 'prune']);
    assert.equal(
      textsIn(home)
        .map((text) => /prompt 2|other work/.exec(text)[0])
        .sort(),
      ['other work', 'prompt 2'],
    );
  }),
);

test(
  'it sees retained, open and archived sessions, packed ones too',
  inHome((home) => {
    home.session({ age: 40, prompts: ['packed'] });
    home.policy([{ name: 'pack', action: 'archive', compress: true }]);
    home.ok('apply');
    home.session({ age: 40, prompts: ['plain'] });
    home.policy([{ name: 'shelve', action: 'archive' }]);
    home.ok('apply');
    home.session({ name: 'kept', prompts: ['retained'] });
    home.open(home.session({ prompts: ['open'] }));
    home.policy([EXPORT, { name: 'keep', action: 'retain', match: { named: true } }]);
    settle(home);
    const answers = textsIn(home).map((text) => /Answer to: (\w+)/.exec(text)[1]);
    assert.equal(answers.sort(), ['open', 'packed', 'plain', 'retained']);
  }),
);

test(
  'work that went on in a stub follows the rest',
  inHome((home) => {
    const session = home.session();
    home.policy([EXPORT, { name: 'keep', action: 'retain' }]);
    home.ok('apply');
    home.remove(session.path);
    home.resume(session, 'into the void');
    settle(home);
    assert.equal(
      textsIn(home).map((text) => /prompt 1[^]*into the void/.test(text)),
      [true],
    );
  }),
);

test(
  'a removal waits while the disk is away, while the rule is not run, and when the export fails',
  inHome((home) => {
    home.mkdir(FOLDER);
    exported(home);
    const old = home.session({ age: 20 });
    home.policy([EXPORT, PRUNE]);
    assert.match(noticesOf(home.json('apply --rule old')), 'the rule "notes" is not being run');

    renameSync(home.path(FOLDER), home.path('unplugged'));
    home.mkdir(FOLDER);
    const waiting = home.json('apply');
    assert.match(waiting.sessions.find(({ id }) => id === old.id).reason, /waits for its export: .* is offline/);
    assert.equal([readdirSync(home.path(FOLDER)), typesOf(waiting)], [[], ['configure']]);
    home.remove(FOLDER);
    assert.match(noticesOf(home.json('apply')), /The export folder .* is offline/);
    assert.not(home.exists(FOLDER));

    renameSync(home.path('unplugged'), home.path(FOLDER));
    const [path] = home.json('apply --dry-run').actions[0].paths;
    home.write(
      'refuse.mjs',
      `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
      const link = fs.linkSync; fs.linkSync = (from, to) => { if (to === ${JSON.stringify(path)}) throw new Error('broken'); link(from, to); };
      syncBuiltinESMExports();`,
    );
    const failed = home.json('apply', { code: 1, node: ['--import', home.path('refuse.mjs')] });
    assert.equal(
      failed.actions.map(({ outcome }) => outcome),
      ['failed', 'skipped'],
    );
    assert.ok(home.exists(old.path));

    assert.equal(typesOf(settle(home)), ['export', 'prune']);
    assert.ok(home.exists(path));
  }),
);

test(
  'a new folder is not made on what may be an empty mount point, and the cleanup is kept away meanwhile',
  inHome((home) => {
    home.session();
    mkdirSync(home.path('notes'));
    home.policy([EXPORT]);
    const planned = home.json('apply');
    assert.match(noticesOf(planned), 'If it is new, make the folder first');
    assert.match(planned.summary.cleanup[0].cause, 'may have to wait for a disk');
    assert.not(home.exists(FOLDER));
  }),
);

test(
  "it takes over only where Claude Code's cleanup would come first",
  inHome((home) => {
    home.session();
    const statusWith = (olderThan) => {
      home.policy([{ ...EXPORT, match: { olderThan } }]);
      return home.json('apply --dry-run').summary.cleanup[0].status;
    };
    assert.equal(['1d', '30d', '90d'].map(statusWith), ['left', 'takes-over', 'takes-over']);
  }),
);

test(
  'what a permanent rule selects is not written, and a deletion for good names the files that stay',
  inHome((home) => {
    const early = exported(home, { age: 20 });
    const [late, kept] = [home.session({ age: 20 }), home.session({ age: 20, name: 'kept' })];
    home.policy([EXPORT, { ...PRUNE, permanent: true }, { name: 'keep', action: 'retain', match: { named: true } }]);
    assert.match(home.ok(`explain ${kept.id}`), 'not written, since the permanent rule "old" selects it');
    const notices = noticesOf(settle(home));
    assert.equal(pathsIn(home), [early.file]);
    assert.match(notices, `does not export 1 session (${late.id.slice(0, 8)})`);
    assert.match(notices, early.file);
  }),
);

test(
  'clear --permanent names an export, even after its rule is gone',
  inHome((home) => {
    const { cwd, file } = exported(home);
    home.policy([]);
    assert.match(noticesOf(home.json(`clear ${cwd} --all --permanent --yes`)), file);
    assert.ok(home.exists(file));
  }),
);

test(
  'undo removes the files of its run, but for one that was edited or is the only text',
  inHome((home) => {
    const [pruned, edited, deleted] = [20, 3, 2].map((age) => home.session({ age }));
    home.session({ age: 1 });
    home.policy([EXPORT, PRUNE]);
    home.ok('apply');
    const fileOf = ({ id }) => pathsIn(home).find((path) => path.includes(id));
    const staying = [fileOf(edited), fileOf(deleted)];
    appendFileSync(fileOf(edited), 'my note');
    home.remove(deleted.path);
    assert.match(noticesOf(home.json('undo')), 'leaves 2 exported files');
    assert.equal(pathsIn(home), staying);
    assert.ok(home.exists(pruned.path));
    assert.match(home.ok('undo'), 'nothing to undo');
  }),
);

test(
  'undo looks past a run that only brought exports up to date',
  inHome((home) => {
    const [session, old] = [exported(home), home.session({ age: 20 })];
    home.policy([EXPORT, PRUNE]);
    home.ok('apply');
    home.resume(session, 'more');
    home.ok('apply');
    home.ok('undo');
    assert.ok(home.exists(old.path));
    assert.match(home.read(session.file), 'more');
  }),
);

test(
  'explain and a policy test tell what is exported',
  inHome((home) => {
    const { id } = home.session({ age: 20 });
    const rules = [{ ...EXPORT, match: { olderThan: '5d' } }, PRUNE];
    const expect = [{ verdict: 'prune', exported: true }, { exported: false }];
    const tests = [{ name: 'first', sessions: [{ age: '20d' }, { age: '1d' }], expect }];
    home.policy({ rules, tests });
    home.ok('test');
    assert.match(
      home.ok(`explain ${id}`),
      /\(export to ~\/notes\/claude\) selects it[^]*It is exported to ~\/notes\/claude/,
    );
    home.policy({ rules: [PRUNE], tests });
    assert.match(home.exits(1, 'test').output, 'expected prune, exported, but got prune by "old", not exported');
  }),
);

test(
  'a rule that could not keep its promise is refused or warned of',
  inHome((home) => {
    home.session();
    const waiting = { ...EXPORT, match: { olderThan: '10d' } };
    for (const [rules, problem] of [
      [[{ ...EXPORT, to: undefined }], /"to"/],
      [[{ ...EXPORT, to: 'backup' }], 'not a full path'],
      [[{ ...EXPORT, to: '$HOME/notes' }], /variable|\$HOME/],
      [[{ ...EXPORT, to: '~/notes/*' }], 'no wildcard'],
      [[{ ...EXPORT, to: home.write('notes.md', 'mine') }], 'is a file'],
      [[{ ...EXPORT, mode: 'copy' }], /"mode"/],
      [[waiting, { ...PRUNE, permanent: true }], 'would export nothing'],
      ...[
        '.claude',
        '.claude/plans',
        '.claude/projects/x',
        '.cache/sessionctl/x',
        '.local/share/sessionctl/vault/x',
      ].map((folder) => [[{ ...EXPORT, to: `~/${folder}` }], 'exports are not safe in']),
    ]) {
      home.policy(rules);
      assert.match(home.exits(2, 'apply').output, problem);
    }
    home.policy([
      { ...waiting, to: '~/.claude/exports' },
      { ...PRUNE, match: { olderThan: '5d' } },
    ]);
    assert.match(noticesOf(home.json('apply --dry-run')), '"notes" waits 10d, but "old" prunes');
  }),
);

test(
  'a conversation larger than the heap is written and then written again',
  inHome((home) => {
    const session = home.session();
    const reply = (key) =>
      jsonl([message('assistant', [{ type: 'text', text: 'word '.repeat(20_000) }], { ...session.context, key })]);
    for (let key = 0; key < 600; key++) appendFileSync(session.path, reply(key));
    home.policy([EXPORT]);
    for (const prompt of ['once', 'twice']) {
      home.resume(session, prompt);
      home.ok('apply', { node: ['--max-old-space-size=32'] });
    }
    assert.equal(
      pathsIn(home).map((path) => statSync(path).size > 59e6),
      [true],
    );
  }),
);

test(
  'a session that one run would archive and then prune still gets the export that was due before',
  inHome((home) => {
    home.session({ age: 100, prompts: ['worth keeping'] });
    home.mkdir('out');
    home.policy([
      { name: 'notes', action: 'export', to: '~/out', match: { archived: false, olderThan: '10d' } },
      { name: 'shelve', action: 'archive', match: { olderThan: '30d' } },
      { name: 'old', action: 'prune', match: { archived: true, olderThan: '60d' } },
    ]);
    assert.match(home.ok('apply'), 'pruned 1 session');
    assert.match(Object.values(home.snapshot('out')).join(), 'worth keeping');
  }),
);

test.run();
