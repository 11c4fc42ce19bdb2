// What is a session's, and what only looks like it.
import { chownSync, readdirSync, statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, POLICY, ROOT, STATE, VAULT } from '../../support/home.js';
import { folderOf, jsonl, message, uuidOf } from '../../support/transcripts.js';

const SWEEP = { name: 'leftovers', action: 'sweep', what: ['traces', 'caches'] };
const OLD = { name: 'old', action: 'prune', match: { olderThan: '30d' } };
const RETAIN = { name: 'all', action: 'retain' };
const COPY = { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' };
const PLAN = '.claude/plans/secret-merger-brave-fox.md';

const preset = (home, name) => home.write(POLICY, home.read(`${ROOT}/presets/${name}.yaml`));
const actionsOf = (home, options) => home.json('apply --dry-run', options).actions;

function planner(home, options = {}) {
  const session = home.session({ age: 40, ...options });
  const record = message('assistant', [], { ...session.context, key: 'plan', slug: 'secret-merger-brave-fox' });
  home.write(session.path, home.read(session.path) + jsonl([record]), options.age ?? 40);
  return session;
}

const tempFolder = (home, { id, cwd }) => `tmp/claude-${process.getuid()}/${folderOf(cwd)}/${id}`;

test(
  "a declared folder's own files stay, whatever they are called",
  inHome((home) => {
    const { id } = home.session({ age: 20, files: { 'notes/ID.md': 'a note' } });
    const gone = uuidOf('gone');
    home.write('.claude/history.jsonl', jsonl([{ display: 'hello', sessionId: gone }]));
    const own = [
      'backups/taxes.tar.gz',
      'backups/.claude.json.backup.1',
      'plans/house.pdf',
      'plans/new-kitchen.md',
      'logs/boiler.txt',
      '.claude.json',
      '.credentials.json',
      'history.jsonl',
      `Photos/${gone}.jpg`,
      `Documents/${id}.md`,
      `tasks/${gone}/list.txt`,
      `projects/data/${uuidOf('table')}.jsonl`,
    ].map((path) => home.write(`Dropbox/${path}`, '{"rows":1}\n', 400));
    const expire = { name: 'expire', action: 'prune', match: { profile: 'backup', olderThan: '100d' } };
    home.policy({ profiles: { backup: '~/Dropbox' }, rules: [COPY, SWEEP, expire] });
    home.ok('apply');
    assert.is(home.read(`Dropbox/notes/${id}.md`), 'a note');
    assert.equal(actionsOf(home), []);
    home.ok('prune --traces -p backup --yes');
    home.ok(['clear', 'code/app', '--all', '--yes']);
    home.ok('apply', { days: 30 });
    assert.equal(own.filter(home.exists), own);
  }),
);

test(
  'outside the places of the client, only an id that was a session makes a trace',
  inHome((home) => {
    const seen = home.session({ age: 40 });
    const [never, typed] = [uuidOf('never'), uuidOf('typed')];
    home.write('.claude/history.jsonl', jsonl([{ display: `"sessionId":"${never}"`, sessionId: typed }]));
    const notes = [never, typed, seen.id].map((id) => home.write(`.claude/notes/${id}.md`, 'a note', 40));
    home.policy([SWEEP]);
    home.ok('apply');
    assert.equal(notes.map(home.exists), [true, false, true]);
    home.remove(seen.path);
    preset(home, 'cautious');
    home.ok('apply');
    assert.equal(notes.map(home.exists), [true, false, false]);
  }),
);

test(
  "in the client's places, only the client's names count",
  inHome((home) => {
    const { id, side } = home.session({ age: 50 });
    const write = (path) => home.write(`.claude/${path}`, 'text', 50);
    const own = [
      'backups/settings-before-upgrade.json',
      `backups/${id}.tar`,
      'debug/my-crash.txt',
      'paste-cache/readme.txt',
      'plans/Roadmap.md',
      'plans/new-house.pdf',
      'todos/shopping.json',
      `file-history/${id}.zip`,
      `projects/${folderOf(home.path('code/app'))}/${id}.md`,
    ].map(write);
    const clients = [
      'backups/.claude.json.backup.1767225600000',
      `debug/${uuidOf('gone')}.txt`,
      'paste-cache/220d5a3414eefb71.txt',
      'plans/quiet-green-owl.md',
      `todos/${id}-agent-${id}.json`,
      `uploads/${id}/a.png`,
    ].map(write);
    clients.push(...['jsonl.superseded-1', 'orphaned-1.jsonl'].map((end) => home.write(`${side}.${end}`, '{}\n', 50)));
    home.policy([SWEEP, OLD]);
    home.ok('apply');
    assert.equal([own.filter(home.exists), clients.filter(home.exists)], [own, []]);
  }),
);

test(
  "a retained session's plan stays, has a safety copy, and goes along in a handoff",
  inHome((home) => {
    const { id } = planner(home);
    const plans = [PLAN, PLAN.replace('.md', '-agent-a1.md')].map((path) => home.write(path, 'the plan', 31));
    preset(home, 'keep-everything');
    home.ok('apply');
    assert.equal(
      plans.map((path) => statSync(path).nlink),
      [2, 2],
    );
    plans.forEach(home.remove);
    home.ok('restore --vanished');
    assert.is(home.read(PLAN), 'the plan');

    home.mkdir('.claude-profiles/work');
    home.ok(['handoff', 'work', id]);
    assert.is(readdirSync(home.path('.claude-profiles/work/plans')).length, 2);
    assert.not.ok(home.exists(PLAN));
    home.ok('undo');
    assert.equal([home.read(PLAN), home.exists('.claude-profiles/work/plans')], ['the plan', false]);
  }),
);

test(
  'a plan that was written anew replaces its copies',
  inHome((home) => {
    planner(home);
    home.write(PLAN, 'first thoughts', 31);
    home.policy({ profiles: { backup: '~/.claude-profiles/backup' }, rules: [RETAIN, COPY] });
    home.ok('apply');
    home.remove(PLAN);
    home.write(PLAN, 'second thoughts', 1);
    assert.equal(home.json('apply').notices, []);
    assert.is(home.read(PLAN.replace('.claude', '.claude-profiles/backup')), 'second thoughts');
    home.remove(PLAN);
    home.ok('restore --vanished');
    assert.is(home.read(PLAN), 'second thoughts');
  }),
);

test(
  'a shared plan is copied once, archived with each session, and goes with the last',
  inHome((home) => {
    const [first, second, third] = [50, 40, 20].map((age) => planner(home, { age }));
    home.write(PLAN, 'the plan', 31);
    const archive = { name: 'archive', action: 'archive', match: { id: first.id } };
    home.policy({ profiles: { backup: '~/.claude-profiles/backup' }, rules: [COPY, archive, OLD, SWEEP] });
    const { summary } = home.json('apply');
    assert.equal([summary.skipped, summary.failed, actionsOf(home)], [0, 0, []]);
    assert.equal([first.path, second.path, third.path, PLAN].map(home.exists), [false, false, true, true]);

    home.ok('apply', { days: 11 });
    assert.not.ok(home.exists(PLAN));
    home.ok(['restore', first.id]);
    assert.is(home.read(PLAN), 'the plan');
  }),
);

test(
  'a plan in one profile stays for a session in another, and goes with it',
  inHome((home) => {
    planner(home, { profile: 'work', age: 20 });
    home.write(PLAN, 'the plan', 31);
    home.policy([SWEEP, OLD]);
    home.ok('apply');
    assert.ok(home.exists(PLAN));
    home.ok('apply', { days: 11 });
    assert.not.ok(home.exists(PLAN));
  }),
);

test(
  'no log or saved plan spells a slug, and undo finds the plan all the same',
  inHome((home) => {
    planner(home);
    home.write(PLAN, 'the plan', 31);
    home.write('.claude/plans/secret-launch-old-owl.md', 'of no session', 31);
    const before = home.snapshot('.claude/plans');
    for (const rules of [[RETAIN], [{ name: 'archive', action: 'archive' }, SWEEP], [OLD, SWEEP]]) {
      home.policy(rules);
      const days = rules.includes(OLD) ? 40 : rules.length * 15 - 15;
      home.ok('apply --dry-run --out plan.json', { days });
      assert.is(home.json('apply --plan plan.json', { days }).summary.skipped, 0);
      home.ok('undo', { days });
      assert.equal(home.snapshot('.claude/plans'), before);
      const written = [...Object.values(home.snapshot(STATE, 'plan.json')), home.ok('log -v'), home.ok('log --json')];
      assert.is(written.join().match(/.{0,200}secret-.{0,40}/)?.[0], undefined);
    }
    assert.ok(home.exists(VAULT));
  }),
);

test(
  'what is left of a conversation is no trace, and doctor lists it',
  inHome((home) => {
    const left = [
      { 'SIDE/subagents/agent-a1.jsonl': '{}\n', 'file-history/ID/a@v1': 'a checkpoint' },
      { 'SIDE.orphaned-1.jsonl': '{}\n' },
      { 'SIDE.jsonl.bak': '{}\n' },
    ].map((files) => home.session({ age: 60, files }));
    for (const { path } of left) home.remove(path);
    const before = home.snapshot('.claude/projects', '.claude/file-history');
    preset(home, 'cautious');
    home.ok('apply');
    home.ok('prune --traces --yes');
    assert.equal(home.snapshot('.claude/projects', '.claude/file-history'), before);
    const [finding] = home.json('doctor --only traces').findings;
    assert.equal(finding.sessions.toSorted(), left.map(({ id }) => id).sort());
  }),
);

test(
  "files in a folder that profiles share through a link are the session's",
  inHome((home) => {
    const root = '.ccs/instances/work';
    home.mkdir('.ccs/shared/file-history');
    for (const profile of [root, '.ccs/instances/home'])
      home.symlink('.ccs/shared/file-history', `${profile}/file-history`);
    home.symlink(home.mkdir('Documents'), `${root}/debug`);
    const { id, path } = home.session({
      root,
      age: 40,
      files: { 'file-history/ID/a@v1': 'one', 'debug/ID.txt': 'own' },
    });
    const stranger = home.write(`.ccs/shared/file-history/${uuidOf('elsewhere')}/a@v1`, 'of an unknown profile', 90);
    const checkpoint = `.ccs/shared/file-history/${id}/a@v1`;

    home.ok(['handoff', 'default', id, '-s', 'work', '--copy']);
    assert.is(home.read(`.claude/file-history/${id}/a@v1`), 'one');
    home.ok('undo');
    home.policy([{ name: 'move', action: 'handoff', to: 'home', mode: 'move' }]);
    home.ok('apply');
    assert.equal([path, checkpoint].map(home.exists), [false, true]);
    home.policy([{ ...OLD, match: { olderThan: '30d', profile: 'home' } }, SWEEP]);
    home.ok('apply');
    assert.equal([checkpoint, stranger, `Documents/${id}.txt`].map(home.exists), [false, true, true]);
    home.ok('undo');
    assert.is(home.read(checkpoint), 'one');
  }),
);

test(
  "a temp folder is counted, never copied, and goes with its id's last copy",
  inHome((home) => {
    const session = home.session({ age: 40 });
    const { bytes } = home.json('sessions -a')[0];
    const image = home.write(`${tempFolder(home, session)}/images/1.png`, 'x'.repeat(5000), 20);
    const unknown = home.write(`${tempFolder(home, { ...session, id: uuidOf('unknown') })}/images/1.png`, 'x', 90);
    assert.is(home.json('sessions -a')[0].bytes, bytes);
    assert.is(home.json('report').kinds.find(({ kind }) => kind === 'temp').bytes, 5001);

    home.policy({ profiles: { backup: '~/.claude-profiles/backup' }, rules: [COPY, OLD, SWEEP] });
    home.ok('apply');
    assert.ok(home.exists(image));
    assert.not.match(Object.keys(home.snapshot('.claude-profiles', VAULT)).join(), '1.png');
    home.ok(['clear', 'code/app', '--all', '--yes']);
    assert.equal([image, unknown].map(home.exists), [false, true]);
    home.ok(['restore', session.id]);
    assert.ok(home.exists(image));
  }),
);

test(
  "a temp folder behind a link, or another user's, is not entered",
  inHome((home) => {
    const [linked, foreign] = ['code/a', 'code/b'].map((project) => home.session({ age: 40, project }));
    const files = [
      home.write(`elsewhere/${linked.id}/notes.txt`, 'x', 40),
      home.write(`${tempFolder(home, foreign)}/notes.txt`, 'x', 40),
    ];
    home.symlink('elsewhere', `${tempFolder(home, linked)}/..`);
    const mayGiveAway = process.getuid() === 0;
    if (mayGiveAway) chownSync(home.path(tempFolder(home, foreign)), 4321, 4321);
    home.policy([OLD]);
    home.ok('apply');
    assert.equal(files.map(home.exists), [true, mayGiveAway]);
  }),
);

test(
  'a job that is pinned in the client stays, with or without its transcript',
  inHome((home) => {
    const [pinned, other] = [home.session({ age: 50 }), home.session({ age: 50 })];
    const jobs = [pinned.id, uuidOf('pinned'), other.id].map((id) =>
      home.write(`.claude/jobs/${id.slice(0, 8)}/state.json`, '{}', 50),
    );
    home.write('.claude/jobs/pins.json', JSON.stringify([pinned.id.slice(0, 8), uuidOf('pinned').slice(0, 8)]));
    home.policy([OLD, SWEEP]);
    home.ok('apply');
    assert.equal([pinned.path, other.path, ...jobs].map(home.exists), [true, false, true, true, false]);
  }),
);

test.run();
