import { closeSync, openSync, readdirSync, truncateSync, writeSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TOKEN } from '../doctor/fakes.js';
import { inHome } from '../support/home.js';
import { DAY, exchanges, jsonl, message, uuidOf } from '../support/transcripts.js';

const ALL = 'sessions -A -a';
const FACTS = '.cache/sessionctl/facts';
const PRUNE_OLD = [{ name: 'old', action: 'prune', match: { olderThan: '30d' } }];
const cachedIn = (home) => Object.values(home.snapshot('.cache')).join();

test(
  'a file rewritten to the same size and mtime is read again',
  inHome((home) => {
    const { path } = home.session({ prompts: ['first'] });
    assert.is(home.json(ALL)[0].title, 'first');
    home.write(path, home.read(path).replaceAll('first', 'other'), 2);
    assert.is(home.json(ALL)[0].title, 'other');
  }),
);

test(
  'an append is seen',
  inHome((home) => {
    const session = home.session({ age: 50 });
    home.ok(ALL);
    home.resume(session, 'more', 1);
    const [{ turns, lastActive }] = home.json(ALL);
    assert.equal([turns, Date.parse(lastActive)], [2, home.now - DAY]);
  }),
);

test(
  'a comparison outlives a command that compares other files, but not a change to one of its own',
  inHome((home) => {
    const [, work] = [1, 2].map((turns) =>
      home.session({ id: uuidOf('both'), turns, profile: turns > 1 ? 'work' : 'default' }),
    );
    for (const turns of [1, 2])
      home.session({ id: uuidOf('backed up'), turns, profile: turns > 1 ? 'backup' : 'default' });
    const remembered = () => cachedIn(home).match(/"relation"/g)?.length;
    home.policy([
      { name: 'old', action: 'prune', match: { olderThan: '1d', backedUpIn: 'backup', id: uuidOf('backed up') } },
    ]);
    home.ok('apply --dry-run');
    const byTheRun = remembered();
    home.ok('doctor --fail-on never');
    const byBoth = remembered();
    assert.ok(byBoth > byTheRun, `${byBoth} after doctor, ${byTheRun} before`);
    home.ok('apply --dry-run');
    assert.is(remembered(), byBoth);
    home.resume(work, 'more');
    home.ok('apply --dry-run');
    assert.is(remembered(), byBoth - 2);
  }),
);

test(
  'a cache that is corrupt, cut short or unwritable changes no result',
  inHome((home) => {
    home.session({ turns: 3, name: 'A name' });
    const expected = home.json(ALL);
    const shards = readdirSync(home.path(FACTS)).map((name) => `${FACTS}/${name}`);
    for (const shard of shards) home.write(shard, home.read(shard).replace('"turns":3', '"turns":9'));
    assert.equal(home.json(ALL), expected);
    for (const shard of shards) truncateSync(home.path(shard), 50);
    assert.equal(home.json(ALL), expected);
    home.remove('.cache');
    home.write('.cache', 'a file in the way');
    assert.equal(home.json(ALL), expected);
  }),
);

test(
  "a removed session's title leaves the cache, whoever removed it",
  inHome((home) => {
    home.session({ age: 50, prompts: ['pruned words'] });
    const deleted = home.session({ prompts: ['deleted words'], project: 'code/other' });
    home.ok(ALL);
    assert.match(cachedIn(home), 'pruned words');
    home.policy(PRUNE_OLD);
    home.remove(deleted.path);
    home.ok('apply');
    assert.not.match(cachedIn(home), 'words');
  }),
);

test(
  'a credential in a title reaches neither the cache nor a listing',
  inHome((home) => {
    home.session({ prompts: [`log in with ${TOKEN}`] });
    home.session({ name: `log in with ${TOKEN}` });
    const shown = home.ok(ALL) + cachedIn(home);
    assert.match(shown, 'log in with');
    assert.not(shown.includes(TOKEN));
  }),
);

test(
  'what is about to be removed is judged by the disk, not by the cache',
  inHome((home) => {
    // The cache takes a file that has grown, and whose old ends are the same, for one that was appended to.
    const session = home.session({ age: 50, prompts: ['a'.repeat(3000), 'middle', 'z'.repeat(3000)] });
    home.policy(PRUNE_OLD);
    home.ok(ALL);
    const lines = home.read(session.path).split('\n');
    lines[2] = lines[2].replace(/\d{4}-\d\d-\d\d/, new Date(home.now - DAY).toISOString().slice(0, 10));
    home.write(session.path, `${lines.join('\n')}{"type":"mode"}\n`, 50);
    assert.is(home.json('apply').actions.find(({ type }) => type === 'prune').outcome, 'skipped');
    assert.equal(home.verdicts([session]), ['keep']);
  }),
);

test(
  'large files of one name, size and mtime whose ends differ are each read',
  inHome((home) => {
    const session = home.session({ prompts: ['x'.repeat(200_000)], name: 'one' });
    home.write(session.in('work'), home.read(session.path).replace('"one"', '"two"'), 2);
    home.write(session.in('copy'), home.read(session.path), 2);
    assert.equal(
      home
        .json(ALL)
        .map(({ profile, title }) => `${profile} ${title}`)
        .sort(),
      ['copy one', 'default one', 'work two'],
    );
  }),
);

test(
  'a 600 MB transcript whose first line has 15 MB is read, searched and shown in a small heap',
  inHome((home) => {
    const { path, context } = home.session();
    const filler = jsonl([
      message('user', [{ tool_use_id: 't', type: 'tool_result', content: 'x'.repeat(1_000_000) }], context),
    ]);
    const fd = openSync(path, 'w');
    writeSync(fd, jsonl([message('user', `A paste: ${'y'.repeat(15_000_000)}`, context)]));
    for (let at = 0; at < 585; at++) writeSync(fd, filler);
    writeSync(fd, jsonl(exchanges(['the very end'], { ...context, time: home.now - 1000 })));
    closeSync(fd);
    const node = ['--max-old-space-size=96'];
    const [{ turns, title, lastActive, passage }] = home.json([...ALL.split(' '), '--grep', 'very end'], { node });
    assert.equal(
      [turns, title.slice(0, 10), Date.parse(lastActive), passage],
      [2, 'A paste: y', home.now - 1000, 'the very end'],
    );
    assert.match(home.ok(['show', context.id], { node }).slice(-100), 'Answer to: the very end');
  }),
);

test(
  'a line past the limit makes the session unreadable, and so held',
  inHome((home) => {
    const session = home.session({ age: 50, prompts: [], records: [{ type: 'user', padding: 'x'.repeat(65 << 20) }] });
    home.policy(PRUNE_OLD);
    const [{ verdict, reason }] = home.json('apply', { node: ['--max-old-space-size=48'] }).sessions;
    assert.is(verdict, 'held');
    assert.match(reason, 'a line longer than 64 MiB');
    assert.ok(home.exists(session.path));
  }),
);

test(
  '45,000 debug logs make one line of the report',
  inHome((home) => {
    for (let at = 0; at < 45_000; at++) home.write(`.claude/debug/${uuidOf(at)}.txt`, '', 40);
    home.policy([{ name: 'caches', action: 'sweep', what: 'caches' }]);
    const report = home.ok('apply --dry-run', { node: ['--max-old-space-size=96'] });
    assert.match(report, 'caches: prune 45,000 leftover files');
    assert.ok(report.split('\n').length < 20, report);
  }),
);

test.run();
