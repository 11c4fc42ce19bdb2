// Codex's threads under a policy, and outside one.
import { renameSync, statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CODEX, database, openThread, stamped, thread, turn, zstd } from '../../support/codex.js';
import { Home, inHome, VAULT } from '../../support/home.js';

const agents = ['claude', 'codex'];
const PACK = { name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } };
const PRUNE = { name: 'old', action: 'prune', match: { olderThan: '30d' } };
const SWEEP = { name: 'caches', action: 'sweep', what: ['traces', 'caches'] };
const BACKUP = { name: 'copy', action: 'handoff', to: 'spare', mode: 'copy' };
const profiles = { spare: { path: '~/spare', agent: 'codex' } };

/** A thread in two files, with a compressed subagent and an image. */
function family(home, options = {}) {
  const first = thread(home, { age: 50, prompts: ['plant the tulips'], ...options });
  const second = thread(home, { age: 40, revertOf: first, prompts: ['water the tulips'] });
  const helper = thread(home, { age: 40, parent: first, compressed: true });
  home.write(`${CODEX}/generated_images/${helper.id}/a.png`, 'pixels', 40);
  return { ...first, second, helper };
}

test(
  'without "agents", no run and no command that picks by folder or age lists or changes a thread',
  inHome((home) => {
    const { id } = family(home);
    home.write(`${CODEX}/log/codex-tui.log`, 'log', 90);
    home.session({ age: 50 });
    home.policy([{ ...PRUNE, permanent: true }, SWEEP]);
    const before = home.snapshot(CODEX);
    const commands = ['apply', 'sessions --all', 'prune --older-than 1 --traces --yes', 'trash empty --yes', 'undo'];
    for (const command of commands) assert.not.match(home.run(command).output, id.slice(0, 8), command);
    assert.match(home.run('clear code/app --all --permanent --yes').output, /Codex still has 1 session/);
    assert.equal(
      home.json('find tulips').map((hit) => hit.id),
      [id],
    );
    assert.ok(home.json('report').profiles.some(({ name, sessions }) => name === 'codex' && sessions === 1));
    assert.not.match(home.run('doctor --only pending').output, 'codex');
    assert.equal(home.snapshot(CODEX), before);
  }),
);

test(
  'a command that is given a thread, or its profile, works without "agents"',
  inHome((home) => {
    const [one, other] = [family(home), thread(home, { age: 100, project: 'code/lib' })];
    const before = home.snapshot(CODEX);
    assert.match(home.ok(['show', one.id]), /plant the tulips[^]*water the tulips/);
    home.ok('pin', { env: { CODEX_THREAD_ID: one.id } });
    home.ok('prune --profile codex --older-than 30 --yes');
    assert.equal([home.exists(one.path), home.exists(other.path)], [true, false]);
    home.ok(['restore', other.id]);
    assert.equal(home.snapshot(CODEX), before);
  }),
);

for (const rule of [PACK, { ...PACK, compress: false }, PRUNE]) {
  test(
    `${rule.action}${rule.compress ? ' into a pack' : ''} takes all of a thread, and a restore or an undo gives the same bytes`,
    inHome((home) => {
      const { id, path } = family(home, { archived: true });
      thread(home, { age: 1 });
      home.policy({ agents, rules: [rule] });
      const before = home.snapshot(CODEX);
      home.ok('apply');
      assert.is(Object.keys(home.snapshot(`${CODEX}/archived_sessions`, `${CODEX}/generated_images`)).length, 0);
      assert.equal(
        home.json('find water').map((hit) => [hit.id, hit.turns]),
        [[id, 2]],
      );
      home.ok(['restore', id]);
      assert.equal(home.snapshot(CODEX), before);
      assert.is(statSync(path).nlink, 1);
      assert.equal(
        Object.keys(home.snapshot(`${VAULT}/codex`)).filter((it) => it.includes(id)),
        [],
      );
      home.ok('apply', { days: 20 });
      assert.not.ok(home.exists(path));
      home.ok('undo', { days: 20 });
      assert.equal(home.snapshot(CODEX), before);
    }),
  );
}

test(
  'an open or pinned thread is held, and so is each when the database cannot be read',
  inHome((home) => {
    const [open, pinned, desktop] = [
      family(home),
      thread(home, { age: 50 }),
      thread(home, { age: 50, origin: 'desktop' }),
    ];
    openThread(home, open.helper);
    const path = database(home, [pinned], { pinned: [pinned] });
    home.policy({ agents, rules: [PRUNE] });
    assert.equal(home.verdicts([open, pinned, desktop]), ['held', 'held', 'prune']);
    home.write(path, 'no database');
    assert.equal(home.verdicts([desktop]), ['held']);
    assert.match(home.run('doctor --only unknown-layout').stdout, 'The database of codex cannot be read');
  }),
);

test(
  'under a preset, a name keeps a thread from being pruned but not from being packed',
  inHome((home) => {
    const [named, plain] = [thread(home, { age: 400, name: 'Tulips' }), thread(home, { age: 400 })];
    for (let at = 0; at < 10; at++) thread(home, { age: 1 });
    assert.match(home.ok('init --preset tidy'), 'agents: [claude, codex]');
    home.policy(`${home.read('.config/sessionctl/policies.yaml')}\nagents: [claude, codex]\n`);
    assert.equal(home.verdicts([named, plain]), ['archive', 'prune']);
    home.ok('apply');
    assert.equal(home.verdicts([named]), ['keep']);
    assert.match(home.ok('resume Tulips --print'), `codex resume ${named.id}`);
  }),
);

test(
  'a thread keeps its name in the trash, and in a pack that outlasts its home',
  inHome((home) => {
    thread(home, { age: 50, name: 'Tulips' });
    const trashed = thread(home, { name: 'Roses' });
    home.policy({ agents, rules: [PACK] });
    home.ok('apply');
    home.ok(['clear', trashed.id, '--yes']);
    assert.is(home.json('show Roses').id, trashed.id);
    home.remove(CODEX);
    assert.equal(
      home.json('sessions --all').map(({ title, named }) => [title, named]),
      [['Tulips', null]],
    );
  }),
);

for (const source of ['old', 'old.tar.gz']) {
  test(
    `after an import of ${source}, a name and a pin in Codex still protect their threads`,
    inHome((home) => {
      const old = new Home(home.mkdir('old'));
      const threads = [{ name: 'Tulips' }, {}, {}].map((options) => thread(old, { age: 50, ...options }));
      database(old, threads, { pinned: [threads[1]] });
      old.policy({ agents, rules: [] });
      old.ok(['bundle', home.path('old.tar.gz'), '--all']);
      home.policy({ agents, rules: [{ ...PRUNE, except: { named: true } }] });
      home.ok(['import', source]);
      assert.equal(home.verdicts(threads, { days: 20 }), ['keep', 'retain', 'prune']);
    }),
  );
}

test(
  'a retained thread gets no safety copy, and the matcher "agent" narrows a rule',
  inHome((home) => {
    const sessions = [thread(home, { age: 50 }), home.session({ age: 50 })];
    home.policy({ agents, rules: [PRUNE, { name: 'keep', action: 'retain', match: { agent: 'codex' } }] });
    assert.equal(home.verdicts(sessions), ['retain', 'prune']);
    home.ok('apply');
    assert.not.ok(home.exists(`${VAULT}/codex`));
  }),
);

test(
  'a sweep takes the caches, and no image, worktree or snapshot of a thread that stays',
  inHome((home) => {
    const { id } = thread(home);
    const gone = '0199aaaa-0000-7000-8000-000000000000';
    const swept = ['log/codex-tui.log', '.tmp/marketplaces/.staging/a/b', `shell_snapshots/${gone}.1.sh`];
    const kept = ['.tmp/a.lock', `generated_images/${gone}/a.png`, 'worktrees/a/b', `shell_snapshots/${id}.1.sh`];
    for (const path of [...swept, ...kept]) home.write(`${CODEX}/${path}`, 'x', 9);
    home.policy({ agents, rules: [SWEEP] });
    home.ok('apply');
    assert.equal(
      [...swept, ...kept].filter((path) => home.exists(`${CODEX}/${path}`)),
      kept,
    );
  }),
);

test(
  'a backup keeps one form of each file, and takes no session of another agent',
  inHome((home) => {
    const { path, text, cwd } = thread(home, { age: 5 });
    home.session();
    home.mkdir('spare');
    home.policy({ agents, profiles, rules: [BACKUP] });
    const copies = () => Object.keys(home.snapshot('spare')).filter((it) => it.includes('.jsonl'));
    home.ok('apply');
    assert.is(copies().length, 1);

    home.remove(path);
    home.write(`${path}.zst`, zstd(text), 5);
    assert.equal(home.json('apply').actions, []);
    home.write(`${path}.zst`, zstd(text + stamped(turn('more', { cwd }), home.now)), 1);
    home.ok('apply');
    assert.equal(copies(), [`${path.replace(home.path(CODEX), 'spare')}.zst`]);
    assert.match(home.exits(3, 'handoff spare -s default').stderr, "neither reads the other's sessions");
  }),
);

test(
  'a thread that Codex has moved is restored to where Codex last had it',
  inHome((home) => {
    const { id, path } = thread(home, { age: 50 });
    home.policy({ agents, rules: [PACK] });
    home.ok('apply');
    const packed = home.snapshot(VAULT);
    home.ok(['restore', id]);
    // As when the vault came back from a backup.
    for (const [file, content] of Object.entries(packed)) home.write(file, Buffer.from(content, 'latin1'));
    const moved = `${home.mkdir(`${CODEX}/archived_sessions`)}/${path.replace(/.*\//, '')}`;
    renameSync(path, moved);
    home.ok('apply', { days: 20 });
    assert.not.ok(home.exists(moved));
    home.ok(['restore', id], { days: 20 });
    assert.equal([home.exists(path), home.exists(moved)], [false, true]);
  }),
);

test(
  'a relink moves no rollout, and the thread is no orphan afterwards',
  inHome((home) => {
    const moved = thread(home, { age: 50, project: 'code/old' });
    renameSync(home.path('code/old'), home.path('code/new'));
    home.policy({ agents, rules: [{ ...PRUNE, match: { orphaned: true } }] });
    assert.equal(home.verdicts([moved]), ['prune']);
    const before = home.snapshot(CODEX);
    home.ok('relink code/old code/new');
    assert.equal(home.verdicts([moved]), ['keep']);
    assert.equal(home.snapshot(CODEX), before);
  }),
);

test(
  'a profile of Claude Code keeps the name "codex", and a linked sessions folder is followed',
  inHome((home) => {
    const sessions = [home.session({ profile: 'codex', age: 50 }), thread(home, { age: 50 })];
    renameSync(home.path(CODEX, 'sessions'), home.path('disk'));
    home.symlink('disk', `${CODEX}/sessions`);
    home.policy({ agents, rules: [PACK] });
    assert.match(home.exits(2, 'apply').stderr, 'my-codex: { path: "~/.codex", agent: codex }');
    home.policy({ agents, profiles: { mine: { path: '~/.codex', agent: 'codex' } }, rules: [PACK] });
    const before = home.snapshot('disk');
    assert.equal(home.verdicts(sessions), ['archive', 'archive']);
    home.ok('apply');
    assert.equal(home.snapshot('disk'), {});
    home.ok('restore --archived');
    assert.equal(home.snapshot('disk'), before);
  }),
);

test.run();
