// After a takeover, what Claude Code's own cleanup would have removed besides sessions.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT } from '../../support/home.js';
import {
  ageTree,
  CACHES,
  IDLE_TEMP_FILES,
  LOOK_ALIKES,
  plantOldFiles,
  THE_REST,
  TRACES,
} from '../../support/old-files.js';
import { DAY, uuidOf } from '../../support/transcripts.js';
import { addWorktree, git } from '../../support/worktrees.js';

const NAMED = { name: 'named', action: 'retain', match: { named: true } };
const DUE = [...CACHES, ...TRACES, ...THE_REST, ...IDLE_TEMP_FILES];
const ALL = [...DUE, ...LOOK_ALIKES];
const sweep = (what, olderThan) => ({ name: 'sweep', action: 'sweep', what, olderThan });
const tempFileOf = ({ id, path }) => `tmp/claude-${process.getuid()}/${basename(dirname(path))}/${id}/tasks/a.output`;
const bytesByKind = (home) => Object.fromEntries(home.json('report').kinds.map(({ kind, bytes }) => [kind, bytes]));
const inOneLine = (text) => text.replace(/\s+/g, ' ');

test(
  'all of it goes at the former period and no sooner, and undo brings it back',
  inHome((home) => {
    home.write('.claude/settings.json', '{ "cleanupPeriodDays": 45 }');
    const { gone } = plantOldFiles(home, ALL, { age: 44 });
    home.policy([NAMED]);
    home.ok('apply');
    assert.equal(gone(), []);
    home.ok('apply', { days: 2 });
    assert.equal(gone(), DUE);
    assert.not.ok(home.exists('.cache/claude-cli-nodejs/-srv-elsewhere'));
    assert.equal(home.json('apply', { days: 2 }).actions, []);
    home.ok('undo', { days: 2 });
    home.ok('apply', { days: 3 });
    assert.equal(gone(), []);
  }),
);

for (const [title, rules, age, expected] of [
  ['a rule takes the caches sooner, and nothing else', [NAMED, sweep('caches', '2d')], 10, CACHES],
  ['the rest goes at the period beside such a rule', [NAMED, sweep('caches', '2d')], 40, DUE],
  ['a rule may keep the caches longer', [sweep('caches', '1y')], 40, [...TRACES, ...THE_REST, ...IDLE_TEMP_FILES]],
  ['or the traces', [sweep('traces', '1y')], 40, [...CACHES, ...THE_REST, ...IDLE_TEMP_FILES]],
  ['without a takeover, the client is left to do its own cleaning', [], 40, IDLE_TEMP_FILES],
]) {
  test(
    title,
    inHome((home) => {
      const { gone } = plantOldFiles(home, ALL, { age });
      home.policy(rules);
      home.ok('apply');
      assert.equal(gone(), expected);
    }),
  );
}

test(
  'a managed period is not undercut',
  inHome((home) => {
    home.write('system/etc/claude-code/managed-settings.json', '{ "cleanupPeriodDays": 90 }');
    const { gone } = plantOldFiles(home, ALL);
    home.policy([NAMED]);
    home.ok('apply');
    assert.equal(gone(), []);
  }),
);

test(
  "on macOS the logs are in the user's Library",
  inHome((home) => {
    const logs = CACHES.filter((path) => path.startsWith('LOGS'));
    const { gone } = plantOldFiles(home, logs, { logs: 'Library/Caches/claude-cli-nodejs' });
    home.policy([NAMED]);
    home.ok('apply', { node: ['--import', `${ROOT}/test/support/as-macos.js`] });
    assert.equal(gone(), logs);
  }),
);

test(
  'what a running client may use stays',
  inHome((home) => {
    const session = home.session({ age: 50 });
    const [own, earlier] = [50, 70].map((age) =>
      home.write(`.claude/shell-snapshots/snapshot-bash-${age}.sh`, ':', age),
    );
    const temp = home.write(tempFileOf(session), 'output', 50);
    const entry = { pid: process.pid, sessionId: session.id, startedAt: home.now - 50 * DAY };
    const registered = home.write(`.claude/sessions/${process.pid}.json`, JSON.stringify(entry));
    home.policy([NAMED, sweep('caches', '1d')]);
    home.ok('apply');
    assert.equal([own, temp, earlier].map(home.exists), [true, true, false]);
    home.remove(registered);
    home.ok('apply');
    assert.equal([own, temp].map(home.exists), [false, false]);
  }),
);

test(
  'a temp folder stays while any copy of its session, or the folder itself, has been used',
  inHome((home) => {
    const [copied, opened, written] = [
      home.session({ age: 50 }),
      home.session({ age: 50, mtime: 5 }),
      home.session({ age: 50 }),
    ];
    home.session({ id: copied.id, profile: 'work', age: 5 });
    const files = [copied, opened, written].map((it) => home.write(tempFileOf(it), 'output', it === written ? 5 : 50));
    home.policy([NAMED]);
    home.ok('apply');
    assert.equal(files.filter(home.exists), files);
    home.ok('apply', { days: 26 });
    assert.equal(files.filter(home.exists), []);
  }),
);

test(
  'no link is followed or removed',
  inHome((home) => {
    const log = '2026-01-02T03-04-05-678Z.jsonl';
    home.session();
    for (const file of ['a.json', log, `mcp-logs-a/${log}`]) home.write(`mine/${file}`, file);
    const logs = '.cache/claude-cli-nodejs';
    for (const link of ['.claude/telemetry', '.claude/logs/mine', `${logs}/-srv-a`, `${logs}/-srv-b/mcp-logs-a`])
      home.symlink('mine', link);
    home.symlink(`mine/${log}`, `${logs}/-srv-c/mcp-logs-a/${log}`);
    home.policy([NAMED]);
    assert.equal(
      home.json('apply', { days: 40 }).actions.filter(({ type }) => type === 'sweep'),
      [],
    );
  }),
);

test(
  "a hook's log stays with its session, and a trace that the client would spare needs a rule",
  inHome((home) => {
    const { gone } = plantOldFiles(home, ['.claude/logs/OLD_ID/stop.json', '.claude/my-hook/GONE_ID.json']);
    home.policy([NAMED]);
    home.ok('apply');
    assert.equal(gone(), []);
  }),
);

test(
  'a saved plan still runs when a restart has emptied the temp folder',
  inHome((home) => {
    const { gone } = plantOldFiles(home, DUE);
    home.policy([NAMED]);
    home.ok('apply --dry-run --out plan.json');
    home.remove(`tmp/claude-${process.getuid()}`);
    home.ok('apply --plan plan.json');
    assert.equal(gone(), DUE);
  }),
);

test(
  "20 MB in a session's temp folder is in the report, and is removed with the session",
  inHome((home) => {
    const session = home.session({ age: 10 });
    const file = home.write(tempFileOf(session), Buffer.alloc(20e6), 10);
    home.write(tempFileOf({ ...session, id: uuidOf('of another profile') }), 'x'.repeat(7));
    assert.is(bytesByKind(home).temp, 20e6 + 7);
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '7d' } }]);
    home.ok('apply');
    assert.not.ok(home.exists(file));
  }),
);

test(
  'twelve pruned orphans leave no project folder, and undo brings them back',
  inHome((home) => {
    const orphans = Array.from({ length: 12 }, (_, at) => home.session({ project: `code/gone${at}`, orphan: true }));
    for (const { path } of orphans) home.mkdir(`${dirname(path)}/memory`);
    home.policy([{ name: 'orphans', action: 'prune', match: { orphaned: true } }]);
    home.ok('apply --allow-over-limit');
    assert.equal(readdirSync(home.path('.claude/projects')), []);
    home.ok('undo');
    assert.ok(orphans.every(({ path }) => home.exists(path)));
  }),
);

test(
  'a project folder stays for a file, a session or a link to it, also under a typed command',
  inHome((home) => {
    const sessions = ['memory', 'sibling', 'linked', 'nothing'].map((name) => home.session({ project: name, age: 20 }));
    const folders = sessions.map(({ path }) => dirname(path));
    for (const folder of folders) home.mkdir(`${folder}/memory`);
    home.write(`${folders[0]}/memory/MEMORY.md`, '- a fact');
    home.session({ project: 'sibling' });
    home.symlink(folders[2], '.claude/projects/-renamed');
    home.ok('prune --older-than 10d --yes');
    assert.equal(
      folders.map((folder) => home.exists(`${folder}/memory`)),
      [true, true, true, false],
    );
  }),
);

test(
  'a project folder that never had a file goes at the period, unless a copy arrives in it',
  inHome((home) => {
    const session = home.session();
    const [unused, arrival] = ['.claude/projects/-srv-unused', dirname(session.in('backup'))];
    for (const folder of [unused, arrival]) ageTree(home, dirname(home.mkdir(`${folder}/memory`)), 40);
    home.mkdir('.claude/projects/-srv-new/memory');
    home.policy([NAMED, { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' }]);
    assert.is(home.json('apply').summary.skipped, 0);
    assert.equal([unused, '.claude/projects/-srv-new', session.in('backup')].map(home.exists), [false, true, true]);
  }),
);

test(
  'old worktrees are counted and never touched, and the printed commands remove them',
  inHome((home) => {
    const project = "code/it's $HOME & more";
    home.session({ project });
    const names = ['agent-a1', 'agent-a2', 'agent-a3', 'agent-a4', 'feature'];
    const [first, second, locked, recent, own] = names.map((name) => addWorktree(home, project, name));
    git(home, project, 'worktree', 'lock', home.path(locked));
    for (const worktree of [first, second, locked, own]) ageTree(home, worktree, 40);
    home.write('.cache/claude-cli-nodejs/-srv-a/mcp-logs-a/2026-01-02T03-04-05-678Z.jsonl', 'x'.repeat(3000));
    home.policy({ rules: [NAMED], doctor: { checks: { 'disk-usage': { max: '1MB' } } } });

    const { worktrees, logs } = bytesByKind(home);
    assert.equal([Math.round(worktrees / 1e6), logs], [8, 3000]);
    assert.match(inOneLine(home.ok('doctor --only disk-usage')), /logs 3(\.0)? KB, subagents' worktrees 8(\.0)? MB/);
    const before = home.snapshot('code');
    assert.match(home.ok('apply'), /2 old worktrees, 4(\.0)? MB/);
    assert.not.match(home.ok('apply'), 'worktree');
    assert.equal(home.snapshot('code'), before);

    for (const [command, worktree] of [
      ['apply --dry-run -v', first],
      ['doctor --only worktrees', second],
    ]) {
      const line = home
        .ok(command)
        .match(/git -C .*/g)
        .find((it) => it.includes(basename(worktree)));
      execFileSync('/bin/sh', ['-c', line], { cwd: home.dir, env: home.env });
    }
    assert.equal([first, second, locked, recent, own].map(home.exists), [false, false, true, true, true]);
  }),
);

test(
  'a verbose dry run and the run itself say what the takeover writes, and where',
  inHome((home) => {
    home.session();
    assert.match(home.ok('init --preset cautious'), "turn off Claude Code's own cleanup");
    for (const command of ['apply --dry-run -v', 'apply'])
      assert.match(inOneLine(home.ok(command)), 'It writes "cleanupPeriodDays": 36500 into ~/.claude/settings.json,');
  }),
);

for (const [title, settings, managed, atRisk, desktopKept] of [
  ['are spared without a period of their own', {}, undefined, 1, 0],
  ['wait for their own period', { desktopSessionCleanupPeriodDays: 60 }, undefined, 2, 3],
  ['wait for the longer period', { desktopSessionCleanupPeriodDays: 7 }, undefined, 3, 3],
  ['are not spared under a managed period', {}, 30, 3, 0],
]) {
  test(
    `the desktop app's sessions ${title}`,
    inHome((home) => {
      for (const age of [10, 40, 70]) home.session({ age, entrypoint: 'claude-desktop' });
      home.session({ age: 40, entrypoint: 'remote_desktop' });
      home.write('.claude/settings.json', JSON.stringify(settings));
      if (managed) home.write('system/etc/claude-code/managed-settings.json', `{ "cleanupPeriodDays": ${managed} }`);
      home.policy([NAMED]);
      const [outlook] = home.json('apply --dry-run').summary.cleanup;
      assert.equal([outlook.atRisk, outlook.desktopKept], [atRisk, desktopKept]);
      assert.is(inOneLine(home.ok('apply')).includes('keeps 3 sessions of the desktop app'), desktopKept > 0);
    }),
  );
}

test.run();
