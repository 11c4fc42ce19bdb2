import { appendFileSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FAKES, TOKEN } from '../../doctor/fakes.js';
import { Home, inHome } from '../../support/home.js';
import { jsonl } from '../../support/transcripts.js';

const findings = (home, options) => home.json('doctor --only secrets --fail-on never', options).findings;
const toolResult = (text) => ({
  type: 'user',
  message: { content: [{ type: 'tool_result', content: `KEYS\n${text}\n` }] },
});
const PRUNE = { name: 'leaks', action: 'prune', match: { containsSecret: true, olderThan: '7d' } };

const PLACES = {
  prompt: (text) => ({ prompts: [`use\n${text}`] }),
  'tool result': (text) => ({ records: [toolResult(text)] }),
  'unknown record': (text) => ({ records: [{ type: 'not-yet-invented', deep: [{ text }] }] }),
  subagent: (text) => ({ files: { 'SIDE/subagents/agent-a1.jsonl': jsonl([toolResult(text)]) } }),
  'large tool result': (text) => ({ files: { 'SIDE/tool-results/b1.txt': text } }),
  'file-history': (text) => ({ files: { 'file-history/ID/0a1b@v1': text } }),
};

test(
  'every kind is found in every place, and its value reaches no output, log or cache',
  inHome((home) => {
    const planted = Object.entries(FAKES).flatMap(([kind, fake]) =>
      Object.entries(PLACES).map(([place, plant]) => ({ kind, place, ...home.session({ age: 10, ...plant(fake) }) })),
    );
    home.session();
    const { stdout } = home.exits(1, 'doctor --only secrets --json', { env: { DEBUG: '*' } });
    const found = JSON.parse(stdout).findings;
    assert.is(found.length, planted.length);
    for (const { id, kind, place } of planted) {
      const finding = found.find(({ sessions }) => sessions[0] === id);
      assert.ok(finding?.message.includes(`: ${kind}. Rotate`), `${kind} in ${place}`);
    }

    home.policy({ safety: { maxPrune: '100%' }, rules: [{ ...PRUNE, permanent: true }] });
    const outputs = ['apply --dry-run --verbose', 'apply'].map(
      (args) => home.exits(0, args, { env: { DEBUG: '*' } }).output,
    );
    const written = [stdout, ...outputs, ...Object.values(home.snapshot('.'))].join('\n');
    for (const [kind, fake] of Object.entries(FAKES)) assert.not(written.includes(fake.slice(-60).slice(0, 40)), kind);
  }),
);

test(
  'the demo home has none',
  inHome((outer) => {
    outer.ok('demo there');
    assert.equal(findings(new Home(outer.path('there'))), []);
  }),
);

test(
  'nothing is searched until a rule or the check asks',
  inHome((home) => {
    home.session({ records: [toolResult(TOKEN)] });
    assert.not(home.json('doctor').checks.includes('secrets'));
    assert.not(home.exists('.cache/sessionctl/secrets'));
    home.policy({ rules: [], doctor: { checks: { secrets: 'error' } } });
    assert.match(home.exits(1, 'doctor').stdout, 'GitHub token');
  }),
);

test(
  'a rule prunes the old sessions that saw one, and none that cannot be searched',
  inHome((home) => {
    const records = [toolResult(TOKEN)];
    const sessions = [{ age: 10, records }, { age: 2, records }, { age: 10 }, { age: 10, records }].map((it) =>
      home.session(it),
    );
    // No path string reaches a name that is not UTF-8, even for root.
    mkdirSync(sessions[3].side);
    const unreachable = Buffer.concat([Buffer.from(`${sessions[3].side}/`), Buffer.of(0xff)]);
    writeFileSync(unreachable, 'text');
    home.age(sessions[3].side, 10);
    home.policy([PRUNE]);
    const [old, recent, clean, unknown] = home.verdicts(sessions);
    assert.equal([old, recent, clean], ['prune', 'keep', 'keep']);
    assert.is.not(unknown, 'prune');
    assert.match(findings(home).find(({ level }) => level === 'warn').message, sessions[3].id.slice(0, 8));
    assert.match(home.ok('doctor --only pending'), 'prune');
    home.policy([{ ...PRUNE, match: { containsSecret: false } }]);
    assert.equal(
      home.verdicts(sessions).map((verdict) => verdict === 'prune'),
      [false, false, true, false],
    );
  }),
);

test(
  'a copy that the plan has yet to make is judged by its source',
  inHome((home) => {
    const leaky = home.session({ age: 10, records: [toolResult(TOKEN)] });
    const clean = home.session({ age: 10 });
    home.write(`.claude-profiles/backup/file-history/${clean.id}/0a1b@v1`, 'harmless', 10);
    home.policy([
      { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' },
      { name: 'clean-backup', action: 'prune', match: { profile: 'backup' }, except: { containsSecret: false } },
      { name: 'leaks', action: 'prune', match: { profile: 'backup', containsSecret: true } },
    ]);
    home.ok('apply');
    assert.equal(
      [leaky, clean].map((session) => home.exists(session.in('backup'))),
      [false, true],
    );
    assert.equal(home.json('apply').actions, []);
  }),
);

test(
  'a session that only the vault has is searched there',
  inHome((home) => {
    const session = home.session({ records: [toolResult(TOKEN)] });
    home.policy([{ name: 'all', action: 'retain' }]);
    home.ok('apply');
    home.remove(session.path);
    assert.equal(findings(home)[0].sessions, [session.id]);
  }),
);

test(
  'the cache follows an append and a rewrite in place, and a damaged one changes nothing',
  inHome((home) => {
    const session = home.session();
    const text = home.read(session.path);
    assert.equal(findings(home), []);
    appendFileSync(session.path, TOKEN);
    utimesSync(session.path, 1e9, 1e9);
    assert.is(findings(home).length, 1);
    const [shard] = readdirSync(home.path('.cache/sessionctl/secrets'));
    home.write(
      `.cache/sessionctl/secrets/${shard}`,
      home.read(`.cache/sessionctl/secrets/${shard}`).replace('"GitHub token"', ''),
    );
    assert.is(findings(home).length, 1);
    writeFileSync(session.path, text + ' '.repeat(TOKEN.length));
    utimesSync(session.path, 1e9, 1e9);
    assert.equal(findings(home), []);
  }),
);

test(
  'lines larger than the heap are searched to their end, on any thread',
  inHome((home) => {
    const line = Buffer.alloc(40e6, `${'some text '.repeat(4000)}${TOKEN.slice(0, 4)} `);
    const sessions = [home.session(), home.session()];
    for (const { id } of sessions) appendFileSync(home.write(`.claude/file-history/${id}/0a1b@v1`, line), ` ${TOKEN}`);
    assert.equal(
      findings(home, { node: ['--max-old-space-size=32'] }).map(({ level }) => level),
      ['error', 'error'],
    );
  }),
);

test.run();
