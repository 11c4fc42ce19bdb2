import { linkSync, readFileSync, statSync } from 'node:fs';
import { Ajv } from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { bytesBelow } from '../../report/support.js';
import { Home, inHome, ROOT, TRASH, VAULT } from '../../support/home.js';
import { uuidOf } from '../../support/transcripts.js';

const isValid = new Ajv().compile(JSON.parse(readFileSync(`${ROOT}/schemas/report.schema.json`, 'utf8')));
const filler = (length) => 'x'.repeat(length);
const bytesBy = (rows, key) => Object.fromEntries(rows.map((row) => [row[key], row.bytes]));

function report(home) {
  const output = home.json('report');
  assert.ok(isValid(output), JSON.stringify(isValid.errors));
  return output;
}

test(
  'every file of a profile counts under its kind, without a policy too',
  inHome((home) => {
    const { path } = home.session({
      files: {
        'SIDE/subagents/agent-a.jsonl': filler(100),
        'SIDE/tool-results/a.txt': filler(200),
        'file-history/ID/a@v1': filler(300),
        'tasks/ID/1.json': filler(400),
        [`file-history/${uuidOf('gone')}/a@v1`]: filler(500),
        'paste-cache/a.txt': filler(600),
        'SIDE/../memory/MEMORY.md': filler(700),
        'plugins/a/memory/index.js': filler(800),
      },
    });
    const transcripts = statSync(path).size;
    const before = home.snapshot();
    const { kinds, projects, bytes, policy, verdicts } = report(home);
    assert.equal(bytesBy(kinds, 'kind'), {
      transcripts,
      subagents: 100,
      'tool-results': 200,
      'file-history': 300,
      'side-files': 400,
      traces: 500,
      caches: 600,
      memory: 700,
      other: 800,
    });
    assert.equal(projects, [
      { project: home.path('code/app'), orphaned: false, sessions: 1, bytes: transcripts + 1000 },
    ]);
    assert.equal([bytes, policy, verdicts], [transcripts + 3600, null, []]);
    assert.match(home.ok('report'), 'There is no policy yet');
    assert.equal(home.snapshot(), before);
    assert.not(home.exists('.local'));
  }),
);

test(
  'after a run, the profiles, the vault and the trash add up to what is on disk',
  inHome((outer) => {
    outer.ok('demo there');
    const home = new Home(outer.path('there'));
    home.policy(home.read('example.yaml'));
    const planned = home.json('apply --dry-run').sessions;
    // No rule sees the three threads of Codex, so they stay.
    for (const { verdict, sessions } of report(home).verdicts)
      assert.is(sessions, planned.filter((it) => it.verdict === verdict).length + (verdict === 'keep' ? 3 : 0));

    home.ok('apply');
    const { bytes, profiles, vault, trash, verdicts, projects } = report(home);
    const sum = (rows) => rows.reduce((total, row) => total + row.bytes, 0);
    assert.is(bytes, bytesBelow(home, '.claude', '.claude-profiles', '.codex', VAULT, TRASH));
    assert.is(bytes, sum([...profiles, vault, trash]));
    assert.is(bytesBy(profiles, 'name').backup, bytesBelow(home, '.claude-profiles/backup'));
    assert.is(vault.bytes + vault.linkedBytes, bytesBelow(home, VAULT));
    assert.ok(vault.linkedBytes > 100 * vault.bytes);
    assert.is(trash.bytes, bytesBelow(home, TRASH));
    assert.is(sum(verdicts), sum(projects));
    assert.match(home.ok('report'), /\(archive\) +\d+ sessions?, and copies of \d+ retained\n.*\(trash\) +\d+ entries/);
  }),
);

test(
  "a session that only the vault has is the vault's, and still its project's",
  inHome((home) => {
    const { path } = home.session();
    const { size } = statSync(path);
    home.policy([{ name: 'all', action: 'retain' }]);
    home.ok('apply');
    home.remove(path);
    const { vault, projects, profiles } = report(home);
    assert.equal([vault.linkedBytes, projects[0].bytes, profiles[0].sessions], [0, size, 0]);
    assert.is(vault.bytes, bytesBelow(home, VAULT));
  }),
);

test(
  'a hard link between profiles and a shared projects folder count once, and no link is followed',
  inHome((home) => {
    const session = home.session();
    home.session({ id: session.id, profile: 'twin' });
    home.remove(session.in('twin'));
    linkSync(session.path, session.in('twin'));
    home.symlink('.claude/projects', '.claude-profiles/shared/projects');
    home.write('elsewhere/large', filler(50_000));
    home.symlink('elsewhere', '.claude/plugins');
    assert.is(report(home).bytes, bytesBelow(home, '.claude', '.claude-profiles'));
  }),
);

test(
  'an offline profile is named as such',
  inHome((home) => {
    home.session();
    home.policy({ profiles: { disk: home.path('unplugged/claude') }, rules: [] });
    assert.match(home.ok('report'), /0 B +0% +disk +offline/);
  }),
);

test(
  'bars are in proportion, and projects past the limit share a row',
  inHome((home) => {
    for (const [project, size] of Object.entries({ large: 8_000_000, half: 3_990_000, small: 2000, tiny: 1000 }))
      home.session({ project, orphan: project === 'half', files: { 'SIDE/tool-results/a': filler(size) } });
    const text = home.ok('report --limit 2', { env: { COLUMNS: '80' } });
    assert.match(text, /8 MB +67% +█{16} +~\/large +1 session\n/);
    assert.match(text, /4 MB +33% +█{8} +~\/half +1 session, folder deleted\n/);
    assert.match(text, /<1% +… and 2 more +2 sessions/);
    assert.match(home.ok('report --limit 0'), '~/tiny');
  }),
);

test(
  "a project's name cannot drive the terminal",
  inHome((home) => {
    home.session({ project: 'code/\x1b[2Jred\nline' });
    assert.match(home.ok('report'), '~/code/\uFFFD[2Jred line');
  }),
);

test(
  'an empty home has an empty report',
  inHome((home) => {
    assert.is(report(home).bytes, 0);
    assert.match(home.ok('report'), '0 B on disk: 0 sessions in 0 projects');
  }),
);

test(
  'bad usage names its cause and writes no page',
  inHome((home) => {
    assert.match(home.exits(2, 'report --titles').stderr, '--titles needs --html');
    assert.match(home.exits(2, 'report --html --json').stderr, 'cannot be used with');
    assert.match(home.exits(2, ['report', '--html', home.mkdir('pages')]).stderr, 'is a folder');
    home.policy([{ name: 'all', action: 'retain', match: { profile: 'nowhere' } }]);
    for (const args of ['report', 'report --html']) assert.match(home.exits(2, args).stderr, '"nowhere"');
    assert.not(home.exists('sessionctl-report.html'));
  }),
);

test.run();
