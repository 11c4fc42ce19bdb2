import { readdirSync, truncateSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, VAULT } from '../../support/home.js';
import { callAndResult, DAY, jsonl, message } from '../../support/transcripts.js';
import { idsOf, json } from './outputs.js';

const PACK = { name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } };
const INDEX = `${VAULT}/default/.index`;
const found = (home, args, options) => idsOf(home.json(['find', ...args], options));
const reply = (text, key = text) => message('assistant', [{ type: 'text', text }], { id: 'x', key, time: 1 });

/** Runs `check` on plain transcripts, on packs with the vault's index, and on packs without it. */
function plainAndPacked(home, check) {
  check('plain');
  home.policy([PACK]);
  home.ok('apply');
  check('packed');
  home.remove(INDEX);
  check('packed, without the index');
}

const SPELLINGS = [
  ['items[0]', 'why is items[0] null', 'items 0 and items1'],
  ['parse(buf)', 'call parse(buf) twice', 'parsebuf or parse buf'],
  ['$PATH_X', 'echo $PATH_X', 'the PATH_X variable'],
  ['C++', 'port it to c++17', 'plain C code'],
  ['app/[slug]/page.tsx', 'see src/app/[slug]/page.tsx.', 'see app/s/page.tsx'],
  ['migracion', 'la Migracio\u0301n falla', 'la inmigración'],
  ['grpc', 'ＧＲＰＣを使う', 'agrpc'],
  ['izmir', 'İzmir şubesi', 'Kizmir'],
  ['lodz strasse', 'Łódź Straße', 'neither'],
  ['`keychain`,', 'the keychains are locked', 'a monkeychain'],
  ['数据库迁移', '请帮我把**数据库**的迁移写好', '别的事情'],
  ['マイグレーション', 'DBﾏｲｸﾞﾚｰｼｮﾝが失敗', 'マイクレーション'],
  ['=>', 'an arrow => here', 'an equals = here'],
];

test(
  'words are literal, and their case, accents and width do not matter',
  inHome((home) => {
    const ids = SPELLINGS.map(([, hit, miss]) => {
      home.session({ age: 40, prompts: [miss] });
      return home.session({ age: 40, prompts: ['first', hit] }).id;
    });
    plainAndPacked(home, (state) =>
      SPELLINGS.forEach(([words], at) => assert.equal(found(home, [words]), [ids[at]], `${words}, ${state}`)),
    );
  }),
);

test(
  'words that stand together in what was typed come first, and side by side ones before those',
  inHome((home) => {
    const of = (prompts, ...records) => home.session({ age: 40, prompts: ['hello', ...prompts], records }).id;
    const apart = of(['the rate is high'], reply('no limit'));
    const answered = of([], reply('a limit on the rate'));
    const typed = of(['a limit on the rate']);
    const adjacent = of(['which **rate** limit applies here?']);
    of(['only the rate']);
    home.session({ age: 40, prompts: ['unrelated'] });
    assert.equal(found(home, ['rate', 'limit']), found(home, ['limit', 'rate']));
    plainAndPacked(home, (state) => {
      const [first, second, ...others] = found(home, ['rate limit']);
      assert.equal([first, second, others.toSorted()], [adjacent, typed, [answered, apart].sort()], state);
    });
  }),
);

test(
  'when no session has every word, the nearest are shown with what they lack',
  inHome((home) => {
    const near = home.session({ prompts: ['the zebra crossing is slippery'] });
    const far = home.session({ prompts: ['a zebra'] });
    const rows = json(home, 'find zebra crossing icy');
    assert.equal(
      rows.map(({ id, lacks }) => [id, lacks]),
      [
        [near.id, ['icy']],
        [far.id, ['crossing', 'icy']],
      ],
    );
    const { stdout, stderr } = home.exits(0, 'find zebra crossing icy');
    assert.match(stderr, 'No session has every word.');
    assert.match(stdout, 'without icy');
    assert.equal(json(home, 'find okapi'), []);
    assert.match(home.exits(0, 'find okapi').stderr, 'No session found.');
  }),
);

test(
  'it looks in every profile, the archive and the trash, and a hit says where it is',
  inHome((home) => {
    const [here, packed, pruned] = [1, 40, 100].map((age) => home.session({ age, prompts: [`needle ${age}`] }));
    const work = home.session({ profile: 'work', project: 'code/api', prompts: ['needle at work'], name: 'API' });
    home.policy([PACK]);
    home.ok('apply');
    home.ok(['clear', pruned.id, '--yes']);
    const text = home.ok('find needle', { env: { COLUMNS: '80' } });
    for (const place of ['in the profile default', 'in the profile work', 'in the archive', 'in the trash'])
      assert.match(text, place);
    assert.match(text, /API +\w{8}\n +~\/code\/api · \d{4}-\d\d-\d\d · in the profile work\n +needle at work/);
    for (const [flags, expected] of [
      ['-p work', [work]],
      ['-d code/app --since 50d', [here, packed]],
      ['--until 50d', [pruned]],
    ])
      assert.equal(found(home, ['needle', ...flags.split(' ')]).sort(), idsOf(expected).sort(), flags);
    assert.is(found(home, ['needle', '-n', '2']).length, 2);
    const env = { CLAUDE_CODE_SESSION_ID: here.id };
    assert.not(found(home, ['needle'], { env }).includes(here.id), 'the session that asks is left out');
    const [row] = json(home, 'find needle -p work');
    const [listed] = json(home, 'sessions -a -p work');
    for (const key of Object.keys(listed).filter((it) => it in row)) assert.equal(row[key], listed[key], key);
  }),
);

test(
  '--edited and --ran go by what tools did, subagents included',
  inHome((home) => {
    const did = (...calls) => home.session({ age: 40, records: calls.flatMap((call) => callAndResult(...call)) }).id;
    const edited = did(['Edit', { file_path: '/src/api/go.mod' }]);
    const slug = did(['Write', { file_path: '/web/app/[slug]/page.tsx' }]);
    did(['Read', { file_path: '/src/go.mod' }], ['Write', { file_path: '/src/cargo.mod', content: 'go.mod' }]);
    did(['Edit', { file_path: '/src/go.mod' }, '<tool_use_error>File has not been read yet</tool_use_error>']);
    did(['Bash', { command: 'rm -rf build' }, "The user doesn't want to proceed with this tool use."]);
    const failed = did(['Bash', { command: 'cat go.mod && rm -rf build' }, 'Exit code 1']);
    const bySubagent = callAndResult('MultiEdit', { file_path: 'C:\\src\\go.mod' }).map((it) => ({
      ...it,
      isSidechain: true,
    }));
    const files = { 'SIDE/subagents/agent-a1.jsonl': jsonl(bySubagent) };
    const delegated = home.session({ age: 41, prompts: ['tidy the modules'], files }).id;
    const typed = home.session({ age: 42, prompts: ['<bash-input>make deploy</bash-input>'] }).id;
    plainAndPacked(home, (state) => {
      for (const [args, expected] of [
        [
          ['--edited', 'go.mod'],
          [edited, delegated],
        ],
        [['--edited', 'api/*.{mod,sum}'], [edited]],
        [['--edited', 'app/[slug]/page.tsx'], [slug]],
        [['--edited', 'go.mod', 'modules'], [delegated]],
        [['--ran', 'rm -rf'], [failed]],
        [['--ran', 'ke depl'], [typed]],
        [['--ran', 'rm -rf', '--edited', 'go.mod'], []],
      ])
        assert.equal(found(home, args), expected, `${args.join(' ')}, ${state}`);
    });
    assert.is(json(home, 'find --edited api/go.mod')[0].passage, '/src/api/go.mod');
  }),
);

test(
  'a passage stays text and hides credentials, and a query that makes no sense is refused',
  inHome((home) => {
    const token = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hJ3kL6'].join('_');
    home.session({ prompts: ['first', `needle \x1b[2J\x1b]0;title\x07 ${token} end`] });
    const { output } = home.exits(0, 'find needle');
    assert.not(output.includes('\x1b') || output.includes(token.slice(0, 12)), output);
    assert.not.match(home.ok('find needle --json'), token.slice(0, 12));
    for (const args of [[], [' '], ['--ran', '']]) assert.match(home.exits(2, ['find', ...args]).stderr, /words|empty/);
    assert.match(home.exits(2, ['find', 'word '.repeat(500)]).stderr, 'at most 2000');
  }),
);

test(
  'a damaged index changes no result, and the next run mends it',
  inHome((home) => {
    const { id } = home.session({ age: 40, prompts: ['first', 'a needle'] });
    home.policy([PACK]);
    home.ok('apply');
    for (const ending of ['.texts', '.words']) {
      const name = readdirSync(home.path(INDEX)).find((it) => it.endsWith(ending));
      truncateSync(home.path(INDEX, name), 20);
      assert.equal(found(home, ['needle']), [id], ending);
    }
    const damaged = readdirSync(home.path(INDEX));
    home.ok('apply');
    assert.is(readdirSync(home.path(INDEX)).filter((name) => !damaged.includes(name)).length, 2);
    assert.is(readdirSync(home.path(INDEX)).length, 2);
  }),
);

test(
  'nightly runs join their small segments',
  inHome((home) => {
    const sessions = Array.from({ length: 15 }, (_, night) => home.session({ age: 30.5 - night, prompts: ['needle'] }));
    home.policy([PACK]);
    sessions.forEach((_, days) => home.ok('apply', { days }));
    assert.ok(readdirSync(home.path(INDEX)).length <= 6);
    assert.equal(found(home, ['needle', '-n']), idsOf(sessions).reverse());
  }),
);

test(
  'show --find prints the turns that have the words',
  inHome((home) => {
    const prompts = ['set up the repo', 'why is the walrus slow', 'add a test', 'walrus again', 'ship it'];
    const { id } = home.session({ prompts });
    const shown = (words) => home.json(['show', id, '--find', words]).messages;
    assert.equal(
      shown('slow walrus').map(({ text, skipped }) => [text, skipped]),
      [
        [prompts[1], 2],
        [`Answer to: ${prompts[1]}`, undefined],
      ],
    );
    assert.is(shown('walrus').length, 4);
    assert.is(shown('repo ship').length, 4);
    assert.match(home.ok(['show', id, '--find', 'ship']), '8 messages left out');
    assert.match(home.exits(0, ['show', id, '--find', 'okapi']).stderr, 'No message has any of those words');
  }),
);

test(
  'resume --find takes the one hit, and offers several with their titles and passages',
  inHome((home) => {
    const one = home.session({ prompts: ['Tax report', 'the walrus is slow'] });
    home.session({ prompts: ['Zoo site', 'feed the walrus'] });
    assert.match(home.ok(['resume', '--find', 'slow walrus', '--print']), one.id);
    assert.match(home.exits(2, 'resume --find walrus --print').stderr, /Zoo site[^]*feed the walrus/);
    assert.match(home.exits(2, ['resume', '--find', 'slow okapi', '--print']).stderr, 'without okapi');
  }),
);

test(
  'repeats, rewinds, plans, teammates and the client’s own messages are read for what they are',
  inHome((home) => {
    const context = { id: 'x', time: home.now - 50 * DAY, cwd: home.path('code/app') };
    const said = (type, content, key, extra) => message(type, content, { ...context, key, ...extra });
    const first = said('user', 'build the ferry', 1);
    const answer = { ...said('assistant', [{ type: 'text', text: 'Built.' }], 1), parentUuid: first.uuid };
    const [call, result] = callAndResult('ExitPlanMode', { plan: 'Paint the hull' });
    const peer = (lead, text) =>
      `${lead}<teammate-message teammate_id="docker" color="red">\n${text}\n</teammate-message>`;
    const today = { time: home.now };
    const records = [
      ...[first, answer, { ...said('user', 'sink it', 2), parentUuid: answer.uuid }],
      ...[{ ...said('user', 'float it', 3), parentUuid: answer.uuid }, first, answer],
      ...[call, { ...result, toolUseResult: { plan: 'Paint the hull vermilion' } }],
      { ...said('user', peer('', 'anchors ready'), 4), parentUuid: 'a' },
      { ...said('user', peer('Another Claude session sent a message:\n', 'ropes ready'), 5), parentUuid: 'b' },
      { ...said('user', 'Continue from where you left off.', 6, { ...today, isMeta: true }), parentUuid: 'c' },
      { ...said('assistant', [], 6, today), message: { model: '<synthetic>', role: 'assistant', content: [] } },
    ];
    const { id } = home.session({ prompts: [], records });
    const [{ turns, lastActive }] = json(home, 'sessions -a');
    assert.equal([turns, Date.parse(lastActive)], [3, context.time]);
    assert.equal(
      json(home, `show ${id}`).messages.map(({ role, from, text, abandoned }) => [from ?? role, text, abandoned]),
      [
        ['user', 'build the ferry', undefined],
        ['assistant', 'Built.', undefined],
        ['user', 'sink it', true],
        ['user', 'float it', undefined],
        ['plan', 'Paint the hull', undefined],
        ['plan', 'Paint the hull vermilion', undefined],
        ['docker', 'anchors ready', undefined],
        ['docker', 'ropes ready', undefined],
      ],
    );
    assert.match(home.ok(`show ${id}`), /You .*\(abandoned by a rewind\)\n +sink it[^]*Another agent: docker/);
    for (const word of ['vermilion', 'anchors', 'ropes']) assert.equal(found(home, [word]), [id], word);
    home.policy([{ name: 'notes', action: 'export', to: '~/notes' }]);
    home.ok('apply');
    assert.match(Object.values(home.snapshot('notes')).join(), /## Plan[^]*vermilion/);
  }),
);

test.run();
