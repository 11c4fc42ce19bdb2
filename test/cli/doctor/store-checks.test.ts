// The checks that need no policy: for each, a near miss and a hit.
import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findings, finds, quiet, RETAIN } from '../../doctor/support.js';
import { inHome } from '../../support/home.js';
import { jsonl, message, uuidOf } from '../../support/transcripts.js';

const SETTINGS = '.claude/settings.json';
const period = (days) => `{\n  "cleanupPeriodDays": ${days}\n}\n`;

/** Runs a fix that is a command, as a user would paste it. */
const paste = ({ fix }) => execFileSync('sh', ['-c', fix.replace(/^Run: /, '')]);

test(
  'an empty home has nothing to report, and is left empty but for the cache',
  inHome((home) => {
    home.policy({ rules: [], doctor: { checks: { 'free-space': 'off' } } });
    home.mkdir('.claude');
    assert.equal(home.json('doctor --fail-on info').findings, []);
    assert.equal(home.snapshot('.claude', '.local'), {});
  }),
);

test(
  'builtin-cleanup',
  inHome((home) => {
    home.mkdir('.claude');
    quiet(home, 'builtin-cleanup');
    home.session({ age: 40 });
    finds(home, 'builtin-cleanup', 'warn', 'after 30 days, and will take 1 session');
    home.write(SETTINGS, period(365));
    quiet(home, 'builtin-cleanup');
    home.policy([RETAIN]);
    assert.match(finds(home, 'builtin-cleanup', 'warn', 'the rule "all" retains').fix, 'sessionctl apply');
    home.policy({ builtinCleanup: 'leave', rules: [RETAIN] });
    finds(home, 'builtin-cleanup', 'info', 'after 365 days');
    home.policy([RETAIN]);
    chmodSync(home.path(SETTINGS), 0o400);
    assert.match(finds(home, 'builtin-cleanup', 'warn', 'after 365 days').fix, 'read-only');
    chmodSync(home.path(SETTINGS), 0o600);
    home.ok('apply');
    quiet(home, 'builtin-cleanup');
  }),
);

test(
  "settings: a project's shorter period overrides the profile's, and its file is named",
  inHome((home) => {
    home.session({ project: 'code/app/api' });
    home.session({ project: '.' });
    home.session({ project: 'code/app/.claude/worktrees/fix' });
    home.mkdir('code/app/.git');
    home.write(SETTINGS, period(36500));
    home.write('code/app/api/.claude/settings.json', period(36500));
    home.write('code/unused/.claude/settings.json', period(7));
    quiet(home, 'settings');
    for (const name of [
      'api/.claude/settings.json',
      '.claude/settings.local.json',
      '.claude/worktrees/fix/.claude/settings.json',
    ]) {
      const path = home.write(`code/app/${name}`, period(7));
      const { file, line } = finds(home, 'settings', 'error', `${path} sets cleanupPeriodDays to 7`);
      assert.equal([file, line], [path, 2]);
      home.remove(path);
    }
  }),
);

test(
  'settings: an invalid period is not "forever", and broken JSON is reported without its content',
  inHome((home) => {
    home.session();
    for (const value of ['0', '-1', '1.5', '"90"']) {
      home.write(SETTINGS, period(value));
      finds(home, 'settings', 'error', /is invalid.*does not mean "forever"/);
    }
    home.write(SETTINGS, '{ "env": { "KEY": hush } }');
    assert.not.match(JSON.stringify(finds(home, 'settings', 'error', 'not valid JSON')), 'hush');
    home.remove(SETTINGS);
    home.write('code/app/.claude/settings.json', '{,}');
    finds(home, 'settings', 'warn', 'not valid JSON');
  }),
);

test(
  'diverged-copies',
  inHome((home) => {
    const first = home.session();
    const second = home.session({ id: first.id, profile: 'work' });
    home.resume(first, 'one way');
    quiet(home, 'diverged-copies');
    home.resume(second, 'another way');
    assert.equal(finds(home, 'diverged-copies', 'warn', 'default (2 turns) and work (2 turns)').sessions, [first.id]);
  }),
);

test(
  'damaged-transcripts',
  inHome((home) => {
    const session = home.session({ prompts: ['a\u2028b'], records: [{ type: 'not-yet-invented' }] });
    appendFileSync(session.path, `\n${'\0'.repeat(300)}{"type":"us`);
    const registration = home.open(session);
    quiet(home, 'damaged-transcripts');
    home.remove(registration);
    assert.is(finds(home, 'damaged-transcripts', 'warn', '1 damaged line and a run of NUL bytes').file, session.path);
    home.write(session.path, '');
    home.write(home.session().path, '');
    finds(home, 'damaged-transcripts', 'info', '2 empty transcripts');
    home.remove(session.path);
    execFileSync('mkfifo', [session.path]);
    assert.match(findings(home, 'damaged-transcripts')[0].message, 'cannot be read');
  }),
);

test(
  'unknown-layout',
  inHome((home) => {
    const strange = (text) => ({ type: 'turn', cwd: home.path('code/app'), text });
    const { path, side } = home.session({ records: [strange('a'.repeat(9000)), strange('b')] });
    const project = dirname(path);
    home.session({ turns: 0, records: Array(200).fill({ type: 'file-history-snapshot', snapshot: {} }) });
    home.session({ turns: 0, records: [{ type: 'not-yet-invented' }] });
    for (const known of [
      `${side}/subagents/agent-a1.jsonl`,
      `${path}.bak`,
      `${project}/memory/notes.jsonl`,
      `${side}.sync-conflict-1.jsonl`,
    ])
      home.write(known, '{}\n');
    quiet(home, 'unknown-layout');

    const id = uuidOf('new');
    for (const name of [`${id}.jsonl.zst`, `${id}/transcript.jsonl`, `sessions/${id}.jsonl`, '../sessions.db']) {
      const file = home.write(`${project}/${name}`, '{}\n');
      assert.is(finds(home, 'unknown-layout', 'warn', 'unknown layout').file, file);
      home.remove(file);
    }
    home.write(path, jsonl([strange('question'), strange('answer')]));
    finds(home, 'unknown-layout', 'warn', 'No prompt is recognised in 1 transcript');
  }),
);

test(
  'orphans',
  inHome((home) => {
    home.session();
    home.session({ cwd: '/Volumes/ext/app' });
    home.session({ cwd: 'C:\\src\\app' });
    quiet(home, 'orphans');
    const { id } = home.session({ project: 'code/shop', orphan: true });
    assert.equal(finds(home, 'orphans', 'info', 'code/shop is gone, and leaves 1 session').sessions, [id]);
    home.mkdir('work/shop');
    const { fix } = finds(home, 'orphans', 'warn', 'It seems to be at');
    assert.is(fix, `Run: sessionctl relink ${home.path('code/shop')} ${home.path('work/shop')}`);
  }),
);

test(
  'orphans: a renamed project is known by the files that its sessions worked on',
  inHome((home) => {
    const reads = ['a.ts', 'b.ts'].map((name) => ({
      type: 'tool_use',
      input: { file_path: home.write(`code/shop/${name}`, '') },
    }));
    home.session({ project: 'code/shop', records: [message('assistant', reads, { time: home.now })] });
    home.mkdir('code/unrelated');
    renameSync(home.path('code/shop'), home.path('code/store'));
    finds(home, 'orphans', 'warn', `It seems to be at ${home.path('code/store')} now`);
  }),
);

test(
  'traces',
  inHome((home) => {
    const session = home.session();
    home.write(`.claude-profiles/work/file-history/${session.id}/a@v1`, 'old', 5);
    home.write(`.claude/session-env/${uuidOf('starting')}/starter`, '');
    quiet(home, 'traces');
    for (const [path, words] of [
      [`.claude/file-history/${uuidOf('gone')}/a@v1`, 'traces of sessions that are gone: 1 item, 3 B, in file-history'],
      [`.claude-profiles/work/projects/-app/${session.id}/tool-results/a.txt`, 'stranded side folders'],
      [`.claude/projects/-app/${uuidOf('retired')}.jsonl.bak`, 'left of conversations'],
    ]) {
      home.write(path, 'old', 5);
      finds(home, 'traces', 'info', words);
      home.remove(dirname(path).replace(/\/tool-results$/, ''));
    }
  }),
);

test(
  'disk-usage and free-space',
  inHome((home) => {
    const size = home.read(home.session().path).length;
    const limits = (max, min) =>
      home.policy({ rules: [], doctor: { checks: { 'disk-usage': { max }, 'free-space': { min } } } });
    limits(`${size}B`, '1KB');
    quiet(home, 'disk-usage,free-space');
    limits(`${size - 1}B`, '900000GB');
    finds(home, 'disk-usage', 'warn', `default ${size} B`);
    finds(home, 'free-space', 'warn', 'free, less than');
    const advice = () => home.json('doctor --only free-space').findings[0].fix;
    const [, rule] = /^Pack first.*Add the rule (\{.*\}),/.exec(advice());
    home.session({ age: 9 });
    home.ok(`clear -s ${home.session().id} --yes`);
    home.policy(`rules: [${rule}]\ndoctor: { checks: { free-space: { min: 900000GB } } }`);
    assert.match(
      advice(),
      /^Pack first, which loses nothing: "sessionctl apply" frees about .*"sessionctl trash empty"/,
    );
  }),
);

test(
  'permissions',
  inHome((home) => {
    const { path } = home.session({ profile: "it's mine" });
    const root = home.path(".claude-profiles/it's mine");
    for (const folder of [dirname(path), `${root}/projects`, root]) chmodSync(folder, 0o755);
    quiet(home, 'permissions');
    chmodSync(path, 0o644);
    paste(finds(home, 'permissions', 'warn', 'Other users can read 1 file'));
    quiet(home, 'permissions');

    renameSync(`${root}/projects`, home.path('elsewhere'));
    home.symlink('elsewhere', `${root}/projects`);
    paste(finds(home, 'permissions', 'warn', 'Other users can read 1 file'));
    chmodSync(home.path('.cache/sessionctl'), 0o755);
    paste(finds(home, 'permissions', 'warn', '.cache/sessionctl'));
    home.symlink('nowhere', 'elsewhere/-linked');
    finds(home, 'permissions', 'warn', 'may hide sessions');
  }),
);

test(
  'credentials are judged by their mode, and never opened',
  inHome((home) => {
    // Opening a FIFO would wait for ever.
    const file = `${home.mkdir('.claude')}/.credentials.json`;
    execFileSync('mkfifo', ['-m', '600', file]);
    quiet(home, 'credentials');
    chmodSync(file, 0o640);
    paste(finds(home, 'credentials', 'error', file));
    chmodSync(home.write('.claude.json', '{}'), 0o604);
    finds(home, 'credentials', 'warn', '.claude.json');
  }),
);

test(
  "settings names a project's period beside a profile's invalid one",
  inHome((home) => {
    home.session({ project: 'code/app' });
    const files = [
      home.write('.claude/settings.json', period(0)),
      home.write('code/app/.claude/settings.json', period(7)),
    ];
    assert.equal(
      findings(home, 'settings').map(({ file }) => file),
      files,
    );
  }),
);

test.run();
