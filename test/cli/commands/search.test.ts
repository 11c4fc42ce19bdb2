import { readdirSync, truncateSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, VAULT } from '../../support/home.js';
import { DAY, jsonl, message } from '../../support/transcripts.js';
import { cellsOf, columnOf, idsOf, json } from './outputs.js';

const HERE = { cwd: 'code/app' };
const INDEX = '.cache/sessionctl/speech';
const found = (home, flags, options) => idsOf(json(home, `sessions -a ${flags}`, options));
const indexIn = (home) => Object.values(home.snapshot(INDEX)).join();

test(
  '-g given twice means both, in any messages, and the passage is of the first',
  inHome((home) => {
    const both = home.session({ prompts: ['the keychain is locked', 'only on macOS'] });
    home.session({ prompts: ['the keychain again'] });
    home.session({ prompts: ['macOS again'] });
    for (const cache of ['without a cache', 'with one']) {
      const rows = json(home, 'sessions -a -g macos --grep keychain');
      assert.equal([idsOf(rows), rows[0].passage], [[both.id], 'only on macOS'], cache);
    }
  }),
);

test(
  '--since and --until go by the last message, and a date means its whole day',
  inHome((home) => {
    const [recent, middle, old] = [1, 10, 40].map((age) => home.session({ age, mtime: 0 }));
    const day = new Date(home.now - 10 * DAY).toISOString().slice(0, 10);
    for (const [flags, expected] of [
      ['--since 7d', [recent]],
      ['-g prompt --until 1w', [middle, old]],
      ['-g prompt --since 1mo --until 2d', [middle]],
      [`--since ${day} --until ${day}`, [middle]],
    ])
      assert.equal(found(home, flags), idsOf(expected), flags);
    assert.match(home.exits(2, 'sessions --since soon').stderr, '"soon" is not a time');
    assert.match(home.exits(2, 'sessions --since 2d --until 7d').stderr, '--since 2d is later than --until 7d');
  }),
);

test(
  'a search covers the archive and the trash, and marks both',
  inHome((home) => {
    const files = { 'SIDE/subagents/agent-a.jsonl': jsonl([message('user', 'thimble', { id: 'x', time: 0 })]) };
    const [, archived, pruned] = [1, 40, 100].map((age) => home.session({ age, prompts: [`needle ${age}`], files }));
    const elsewhere = home.session({ age: 101, prompts: ['needle 101'], project: 'code/other' });
    home.policy([
      { name: 'archive', action: 'archive', match: { olderThan: '30d', newerThan: '90d' } },
      { name: 'prune', action: 'prune', match: { olderThan: '90d' } },
    ]);
    home.ok('apply');
    const { stdout, stderr } = home.exits(0, 'sessions -g needle', HERE);
    assert.equal(columnOf(stdout, 'SUMMARY'), ['needle 1', '[in the archive] needle 40', '[in the trash] needle 100']);
    assert.match(stderr, 'sessionctl restore ID');
    assert.equal(
      json(home, 'sessions -a -g needle --until 30d').map(({ id, standing, turns }) => [id, standing, turns]),
      [
        [archived.id, 'archived', 1],
        [pruned.id, 'trashed', 1],
        [elsewhere.id, 'trashed', 1],
      ],
    );
    assert.equal(found(home, '-g thimble --tools --until 30d'), idsOf([archived, pruned]));
    assert.is(found(home, '--until 90d').length, 0, 'a plain listing leaves the trash out');
    home.ok(['restore', pruned.id]);
    assert.equal(columnOf(home.ok('sessions -g 100', HERE), 'SUMMARY'), ['needle 100']);
  }),
);

test(
  'a pack in the trash is searched with its side files',
  inHome((home) => {
    const { id } = home.session({ age: 50, prompts: ['needle'], files: { 'SIDE/tool-results/a.txt': 'a thimble' } });
    home.policy([{ name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } }]);
    home.ok('apply');
    home.policy([{ name: 'prune', action: 'prune', match: { archived: true } }]);
    home.ok('apply --allow-over-limit');
    const rows = json(home, 'sessions -a -g needle -g thimble --tools');
    assert.equal([idsOf(rows), rows[0].standing, rows[0].title], [[id], 'trashed', 'needle']);
  }),
);

test(
  'the table has verdicts on request and JSON always; they and the leading copy depend on sessions that do not match',
  inHome((home) => {
    home.session({ age: 1 });
    const { id } = home.session({ age: 2, prompts: ['needle'] });
    home.session({ id, profile: 'work', age: 2, turns: 3, project: 'code/other' });
    home.policy([{ name: 'one', action: 'prune', maxCount: 1, per: 'project' }]);
    for (const cache of ['without a cache', 'with one']) {
      const [head] = cellsOf(home.ok('sessions -A -a -g needle'));
      assert.not(head.includes('VERDICT'), cache);
      assert.is(columnOf(home.ok('sessions -A -a -g needle'), 'SESSION ID')[0], `${id} ·`, cache);
      assert.equal(columnOf(home.ok('sessions -g needle --verdicts', HERE), 'VERDICT'), ['prune'], cache);
      assert.is(json(home, 'sessions -a -g needle')[0].verdict, 'prune', cache);
    }
    assert.is(json(home, 'sessions', HERE).length, 2, 'a narrowed scan hides nothing from the next');
  }),
);

test(
  'with no hit, it names each way to widen the search that is left',
  inHome((home) => {
    home.session();
    const hints = (flags) => {
      const { stdout, stderr } = home.exits(0, `sessions -g needle${flags}`, HERE);
      assert.is(stdout, '');
      return stderr.trimEnd().split('\n');
    };
    assert.equal(hints(''), [
      'No session found in ~/code/app.',
      '  -a looks in every project.',
      '  -A looks in every profile.',
      '  --tools also searches tool calls, tool results and subagents.',
    ]);
    assert.equal(hints(' -a -A --tools'), ['No session found.']);
    assert.match(hints(' -a -d . -A -p default --since 1d').join(), /in place of -d.*in place of -p.*Without --since/);
  }),
);

test(
  'the index has no words, follows appends and edits, and changes no result when it is damaged',
  inHome((home) => {
    const session = home.session({ prompts: ['first', 'a'.repeat(5000), 'needle', 'z'.repeat(5000)] });
    assert.equal(found(home, '-g needle'), [session.id]);
    assert.not.match(indexIn(home), /needle|first|aaaa/i);
    // The same file, with the same ends, and longer.
    home.write(session.path, home.read(session.path).replaceAll('needle', 'thread'));
    home.resume(session, 'a thimble');
    const check = () =>
      assert.equal([found(home, '-g needle'), found(home, '-g thread -g thimble')], [[], [session.id]]);
    check();
    const shard = `${INDEX}/${readdirSync(home.path(INDEX))[0]}`;
    home.write(shard, Buffer.from(indexIn(home), 'latin1').fill(0, indexIn(home).indexOf(']]') + 2));
    check();
    truncateSync(home.path(shard), 42);
    check();
    home.remove('.cache');
    home.write('.cache', 'a file in the way');
    check();
  }),
);

test(
  'the index forgets a session that has gone, whoever removed it, and a dry run builds none',
  inHome((home) => {
    const [kept, deleted, pruned] = [1, 2, 100].map((age) => home.session({ age }));
    home.policy([{ name: 'prune', action: 'prune', match: { olderThan: '90d' } }]);
    home.ok('apply --dry-run');
    assert.not(home.exists(INDEX));
    const known = () => [kept, deleted, pruned].map(({ id }) => indexIn(home).includes(id));
    found(home, '-g prompt');
    assert.equal(known(), [true, true, true]);
    home.remove(deleted.path);
    home.ok('apply --dry-run');
    assert.equal(known(), [true, false, true]);
    home.ok('apply');
    assert.equal(known(), [true, false, false]);
    found(home, '-g prompt');
    assert.equal(known(), [true, false, true]);
    home.ok('trash empty --yes');
    assert.equal(known(), [true, false, false]);
    home.write(kept.path, home.read(kept.path).replaceAll('prompt', 'masked'), 1);
    home.ok('apply --dry-run');
    assert.equal(known(), [false, false, false], 'nor does it keep the letters of text that was edited out');
    found(home, '-g masked');
    assert.equal(known(), [true, false, false]);
    home.ok(['clear', '-s', kept.id, '--permanent', '--yes'], HERE);
    assert.equal(known(), [false, false, false]);
  }),
);

test(
  'a packed session is opened only for a likely hit, and one that cannot be read is named',
  inHome((home) => {
    const [damaged, whole] = ['a needle', 'a thimble'].map((prompt) => home.session({ age: 50, prompts: [prompt] }));
    home.policy([{ name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } }]);
    home.ok('apply');
    assert.equal(columnOf(home.ok('sessions -g needle', HERE), 'SUMMARY'), ['[in the archive] a needle']);
    const pack = Object.keys(home.snapshot(VAULT)).find((path) => path.endsWith(`${damaged.id}.tar.br`));
    home.write(pack, Buffer.from(home.snapshot(VAULT)[pack], 'latin1').fill(0, 10, 40));
    const { stdout, stderr } = home.exits(0, 'sessions -a -g thimble --json');
    assert.equal(idsOf(JSON.parse(stdout)), [whole.id]);
    assert.match(stderr, `The search is not complete: 1 session could not be read (${damaged.id.slice(0, 8)})`);
  }),
);

test(
  'a pattern that backtracks without end is stopped, and one that matches is not tried again on its passage',
  inHome((home) => {
    const { id } = home.session({ prompts: ['a'.repeat(300)] });
    assert.match(home.ok(['sessions', '-a', '-g', '^(a+)+$'], { env: { COLUMNS: '80' } }), id.slice(0, 8));
    assert.match(home.exits(2, ['sessions', '-a', '-g', '(a+)+!']).stderr, 'its pattern takes too long');
  }),
);

test.run();
