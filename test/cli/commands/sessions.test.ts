import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { jsonl, message } from '../../support/transcripts.js';
import { cellsOf, columnOf, idsOf, json } from './outputs.js';

const HERE = { cwd: 'code/app' };

test(
  'the scope is this folder in the active profile, newest first, and -a -A -p -d change it',
  inHome((home) => {
    const older = home.session({ age: 3 });
    const newer = home.session({ age: 1, mtime: 9 });
    const below = home.session({ project: 'code/app/docs', age: 4 });
    const work = home.session({ profile: 'work', age: 5 });
    const far = home.session({ profile: 'work', project: 'code/other', age: 6 });
    home.symlink('code/app', 'shortcut');
    for (const [flags, expected, env] of [
      ['', [newer, older]],
      [' --all', [newer, older, below]],
      [' --all-profiles', [newer, older, work]],
      [' -A -a', [newer, older, below, work, far]],
      [' --profile work', [work]],
      [' -p work -d ../other', [far]],
      [' --dir ~/shortcut/', [newer, older]],
      ['', [work], { CLAUDE_CONFIG_DIR: home.path('.claude-profiles/work') }],
    ]) {
      assert.equal(idsOf(json(home, `sessions${flags}`, { ...HERE, env })), idsOf(expected), flags);
    }
    assert.match(home.exits(2, 'sessions -p nobody').stderr, 'only default, work');
    const empty = home.exits(0, 'sessions');
    assert.equal([empty.stdout, empty.stderr.includes('-a')], ['', true]);
  }),
);

test(
  'the table has its columns; -A adds PROFILE, -a a line with folder and branch, and --plain drops the borders',
  inHome((home) => {
    const { id } = home.session({ prompts: ['mend the gate', 'and paint it'], branch: 'fix/gate' });
    assert.equal(cellsOf(home.ok('sessions', HERE)), [
      ['#', 'WHEN', 'TURNS', 'SESSION ID', 'SUMMARY'],
      ['1', '2d ago', '2', id, 'mend the gate'],
    ]);
    assert.equal(cellsOf(home.ok('sessions -A -a')).slice(1), [
      ['1', 'default', '2d ago', '2', id, 'mend the gate'],
      ['', '', '', '', '', '~/code/app (fix/gate)'],
    ]);
    assert.is(home.ok('sessions --plain', HERE).split('\n')[1], `1  2d ago      2  ${id}  mend the gate`);
  }),
);

test(
  '20 rows are shown; -n takes a number, and alone it lifts the limit',
  inHome((home) => {
    for (let age = 1; age <= 23; age++) home.session({ age });
    const rows = (flags) => cellsOf(home.ok(`sessions -a${flags}`)).filter(([number]) => Number(number)).length;
    assert.equal(['', ' -n 5', ' --limit', ' -n -A'].map(rows), [20, 5, 23, 23]);
    assert.is(json(home, 'sessions -a').length, 23);
    home.exits(2, 'sessions -n many');
  }),
);

test(
  'a narrow table shortens ids and summaries, a wide one stops at 100 columns of summary, and -f wraps',
  inHome((home) => {
    const words = Array.from({ length: 25 }, (_, at) => `word${at}`).join(' ');
    const { id } = home.session({ prompts: [words] });
    const at = (COLUMNS, flags = '') => home.ok(`sessions${flags}`, { ...HERE, env: { COLUMNS } });
    assert.equal(columnOf(at('80'), 'ID'), [id.slice(0, 8)]);
    assert.equal(columnOf(at('105'), 'SESSION ID'), [id]);
    assert.match(columnOf(at('300'), 'SUMMARY')[0], /^word0 .{92,93}…$/);
    assert.is(columnOf(at('80', ' -f'), 'SUMMARY').join(' '), words);
    assert.is(columnOf(at('60', ' --full'), 'SUMMARY').join(' '), words);
  }),
);

test(
  'turns are prompts, not tool results or sidechains',
  inHome((home) => {
    const { path, context } = home.session({ turns: 2 });
    const others = [
      message('user', [{ type: 'tool_result', tool_use_id: 't', content: 'ok' }], { ...context, key: 'tool' }),
      message('user', 'to a subagent', { ...context, key: 'side', isSidechain: true }),
    ];
    home.write(path, home.read(path) + jsonl(others));
    assert.is(json(home, 'sessions -a')[0].turns, 2);
  }),
);

test(
  '* marks the copy with the most turns, or of equals the one last used; · the other',
  inHome((home) => {
    const ahead = home.session({ turns: 1, age: 1 });
    home.session({ id: ahead.id, profile: 'work', turns: 3, age: 2 });
    const tied = home.session({ age: 3, mtime: 1 });
    home.session({ id: tied.id, profile: 'work', age: 3 });
    const single = home.session({ age: 4 });
    assert.equal(columnOf(home.ok('sessions -A', HERE), 'SESSION ID'), [
      `${ahead.id} ·`,
      `${ahead.id} *`,
      `${tied.id} *`,
      `${tied.id} ·`,
      single.id,
    ]);
    assert.is(columnOf(home.ok('sessions', HERE), 'SESSION ID')[0], `${ahead.id} ·`);
  }),
);

test(
  '--grep searches what was said, decoded, and never the JSON around it',
  inHome((home) => {
    const quote = home.session({ prompts: ['hello', 'now say "hi" to them'], age: 1 });
    const accent = home.session({ prompts: ['meet at the café\nat noon'], age: 2 });
    const pull = home.session({ records: [{ type: 'pr-link', prUrl: 'https://example.com/shop/pull/42' }], age: 3 });
    for (const [pattern, expected] of [
      ['say "hi"', [quote]],
      ['CAFÉ', [accent]],
      ['café\\sat', [accent]],
      ['noon|them', [quote, accent]],
      ['answer to: hello', [quote]],
      ['https://example.com/shop/pull/42', [pull]],
      ['sessionId', []],
    ]) {
      assert.equal(idsOf(json(home, ['sessions', '-a', '--grep', pattern])), idsOf(expected), pattern);
    }
    assert.match(home.exits(2, 'sessions -g (').stderr, 'Unterminated group');
  }),
);

test(
  'the passage takes the place of the summary, with the match in view at any width',
  inHome((home) => {
    home.session({ prompts: ['first', `${'some words before '.repeat(9)}Keychain${' and after'.repeat(30)}`] });
    for (const COLUMNS of ['60', '80', '160']) {
      const [summary] = columnOf(home.ok('sessions -A -g keychain', { ...HERE, env: { COLUMNS } }), 'SUMMARY');
      assert.match(summary, /^….+Keychain.+…$/, `${COLUMNS}: ${summary}`);
    }
  }),
);

test(
  '--tools adds tool calls, tool results and subagents to the search',
  inHome((home) => {
    const context = { id: 'x', key: 'x', time: home.now - 9e8 };
    const call = { type: 'tool_use', id: 't', name: 'Bash', input: { command: 'grep needle' } };
    const sessions = [
      home.session({ age: 1, records: [message('assistant', [call], context)] }),
      home.session({ age: 2, files: { 'SIDE/tool-results/a.txt': 'a needle' } }),
      home.session({ age: 3, files: { 'SIDE/subagents/agent-a.jsonl': jsonl([message('user', 'needle', context)]) } }),
    ];
    assert.equal(json(home, 'sessions -a -g needle'), []);
    assert.equal(idsOf(json(home, 'sessions -a -g needle --tools')), idsOf(sessions));
    home.exits(2, 'sessions --tools');
  }),
);

test(
  '--sort, --branch and --origin',
  inHome((home) => {
    const a = home.session({
      age: 1,
      turns: 1,
      name: 'Zebra',
      branch: 'feat/a',
      files: { 'SIDE/big': 'x'.repeat(9999) },
    });
    const b = home.session({ age: 2, turns: 3, name: 'mule', entrypoint: 'sdk-cli', project: 'code/a' });
    const c = home.session({ age: 3, turns: 2, name: 'Ant', project: 'code/z' });
    for (const [flags, expected] of [
      ['--sort oldest', [c, b, a]],
      ['--sort size', [a, b, c]],
      ['--sort turns', [b, c, a]],
      ['--sort title', [c, b, a]],
      ['--sort project', [b, a, c]],
      ['--branch feat/*', [a]],
      ['--origin headless,ide', [b]],
    ]) {
      assert.equal(idsOf(json(home, `sessions -a ${flags}`)), idsOf(expected), flags);
    }
    home.exits(2, 'sessions --origin phone');
  }),
);

test(
  'a verdict is shown on request, and what only the vault holds is marked',
  inHome((home) => {
    const named = home.session({ name: 'Plans', age: 1 });
    home.session({ age: 100, prompts: ['old'] });
    home.policy([
      { name: 'named', action: 'retain', match: { named: true } },
      { name: 'old', action: 'archive', match: { olderThan: '60d' } },
    ]);
    home.ok('apply');
    home.remove(named.path);
    assert.not.match(home.ok('sessions', HERE), 'VERDICT');
    const output = home.ok('sessions --verdicts', HERE);
    assert.equal(columnOf(output, 'SUMMARY'), ['[only in the archive] Plans', '[in the archive] old']);
    assert.equal(columnOf(output, 'VERDICT'), ['retain', 'keep']);
    assert.is(json(home, 'sessions', HERE)[0].standing, 'vanished');
  }),
);

test(
  '--grep finds a generated title, tells one emoji from another, and knows Unicode classes',
  inHome((home) => {
    const titled = home.session({ prompts: ['ship it 😀'], records: [{ type: 'ai-title', aiTitle: 'Release notes' }] });
    const other = home.session({ prompts: ['日本語 😢'] });
    for (const [pattern, expected] of [
      ['release notes', titled],
      ['[😀😁]', titled],
      ['\\p{Script=Han}', other],
      ['it\\ 😀', titled],
    ])
      assert.equal(idsOf(json(home, ['sessions', '-a', '-g', pattern])), [expected.id], pattern);
  }),
);

test.run();
