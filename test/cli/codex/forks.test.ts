// A fork has only its own turns, and needs the file of its base.
import { appendFileSync, truncateSync } from 'node:fs';
import { hostname } from 'node:os';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { apply, policyAt, resolvePlaces } from '../../../src/index.js';
import { CODEX, ran, stamped, thread, turn } from '../../support/codex.js';
import { inHome } from '../../support/home.js';

const agents = ['codex'];
const safety = { maxPrune: 100 };
const PACK = { name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } };
const PRUNE = { name: 'old', action: 'prune', match: { olderThan: '30d' } };
const profiles = { spare: { path: '~/spare', agent: 'codex' } };

/** The fork needs the second file of its base, which needs another thread. */
function line(home, age) {
  const root = thread(home, { age: 90 });
  const base = thread(home, { age: 80, base: root });
  const fork = thread(home, { age, base: thread(home, { age: 70, revertOf: base }) });
  return { root, base, fork };
}

const inTrash = (home) => home.json('trash list').map(({ session }) => session);

test(
  'a base is held while a fork is in the profile, and a person cannot clear it alone',
  inHome((home) => {
    const { root, base, fork } = line(home, 2);
    home.policy({ agents, safety, rules: [PRUNE] });
    assert.equal(home.verdicts([root, base, fork]), ['held', 'held', 'keep']);
    assert.match(home.run(['clear', base.id, '--yes']).output, /the fork .* needs it/);
    assert.ok(home.exists(base.path));
    home.ok('clear code/app --all --yes');
    assert.equal(home.snapshot(CODEX), {});
  }),
);

for (const rule of [PACK, PRUNE, { ...PRUNE, permanent: true }]) {
  test(
    `a fork that is made after the plan keeps its base from ${rule.action}${rule.permanent ? ' for good' : ''}`,
    inHome(async (home) => {
      const [base, other] = [50, 50].map((age) => thread(home, { age }));
      home.policy({ agents, safety, rules: [rule] });
      const places = resolvePlaces(home.env, { home: home.dir, host: hostname(), os: 'linux' });
      const review = (plan) => (thread(home, { age: 0, base }), plan);
      const { execution } = await apply({ places, policy: policyAt(undefined, places) }, { dryRun: false, review });
      assert.equal([home.exists(base.path), home.exists(other.path)], [true, false]);
      assert.ok(execution.results.some(({ outcome, detail }) => outcome === 'skipped' && /a new fork/.test(detail)));
    }),
  );
}

test(
  'an archive of Codex is no loss to a policy that has stopped listing it',
  inHome((home) => {
    thread(home, { age: 50 });
    home.session();
    home.policy({ agents, rules: [PACK] });
    home.ok('apply');
    home.policy([PACK]);
    assert.equal(home.json('apply').notices, []);
  }),
);

test(
  'a fork that cannot be read still holds its base',
  inHome((home) => {
    const [first, second, other] = [50, 50, 50].map((age) => thread(home, { age }));
    thread(home, { base: first, format: 'of a later Codex' });
    truncateSync(thread(home, { base: second, compressed: true, work: ran('ls', 'x'.repeat(300_000)) }).path, 250_000);
    home.policy({ agents, safety, rules: [{ ...PRUNE, permanent: true }] });
    assert.equal(home.verdicts([first, second, other]), ['held', 'held', 'prune']);
  }),
);

for (const rule of [PACK, PRUNE]) {
  for (const command of [['restore'], ['resume', '--print']]) {
    test(
      `one run can ${rule.action} a fork and its bases, and ${command[0]} brings them back together`,
      inHome((home) => {
        const { fork } = line(home, 60);
        home.policy({ agents, safety, rules: [rule] });
        const before = home.snapshot(CODEX);
        home.ok('apply');
        assert.equal(home.snapshot(CODEX), {});
        home.ok([...command, fork.id]);
        assert.equal(home.snapshot(CODEX), before);
      }),
    );
  }
}

test(
  'a base is not deleted for good while its fork is in the archive or the trash',
  inHome((home) => {
    const { root, base, fork } = line(home, 60);
    home.policy({ agents, safety, rules: [PACK] });
    home.ok('apply');
    const old = { ...PRUNE, match: { archived: true, olderThan: '65d' } };
    home.policy({ agents, safety, rules: [{ ...old, permanent: true }] });
    assert.equal(home.verdicts([root, base]), ['held', 'held']);

    home.policy({ agents, safety, rules: [old] });
    home.ok('apply');
    home.policy({ agents, safety, rules: [] });
    home.ok('apply', { days: 20 });
    assert.match(home.run('trash empty --yes', { days: 20 }).output, 'The trash keeps');
    assert.equal(inTrash(home).sort(), [root.id, base.id].sort());

    home.ok(['clear', fork.id, '--yes'], { days: 20 });
    home.ok('apply', { days: 21 });
    assert.is(inTrash(home).length, 3);
    home.ok('apply', { days: 40 });
    assert.equal(inTrash(home), []);
  }),
);

test(
  "deleting a backup's copy for good leaves the base that a fork needs in the trash",
  inHome((home) => {
    const base = thread(home, { age: 50 });
    thread(home, { age: 40, base });
    home.mkdir('spare');
    home.policy({ agents, profiles, safety, rules: [PACK] });
    home.ok(['handoff', 'spare', base.id, '--copy']);
    home.ok('apply');
    home.ok(['clear', base.id, '--profile', 'codex', '--yes']);
    assert.match(home.run(['clear', base.id, '--permanent', '--yes']).output, /the fork .* needs it/);
    assert.equal(inTrash(home), [base.id]);
  }),
);

test(
  "a fork's copy includes its bases, and is no backup without them",
  inHome((home) => {
    const { base, fork } = line(home, 40);
    home.mkdir('spare');
    const copy = { name: 'copy', action: 'handoff', to: 'spare', mode: 'copy', match: { newerThan: '50d' } };
    const prune = { ...PRUNE, match: { id: fork.id, backedUpIn: 'spare' } };
    home.policy({ agents, profiles, safety, rules: [{ ...copy, except: { id: base.id } }, prune] });
    home.ok('apply');
    assert.ok(home.exists(fork.path));

    home.policy({ agents, profiles, safety, rules: [copy, prune] });
    const before = Object.values(home.snapshot(`${CODEX}/sessions`));
    home.ok('apply');
    assert.not.ok(home.exists(fork.path));
    assert.equal(Object.values(home.snapshot('spare/sessions')), before);
  }),
);

test(
  'a typed handoff moves a fork with copies of its bases, and never a base that a fork needs',
  inHome((home) => {
    const { base, fork } = line(home, 2);
    home.mkdir('spare');
    home.policy({ agents, profiles, rules: [] });
    const before = Object.values(home.snapshot(`${CODEX}/sessions`));
    assert.match(home.exits(3, ['handoff', 'spare', base.id]).stderr, /the fork .* needs it/);
    home.ok(['handoff', 'spare', fork.id]);
    assert.equal([home.exists(base.path), home.exists(fork.path)], [true, false]);
    assert.equal(Object.values(home.snapshot('spare/sessions')), before);
  }),
);

for (const rule of [PACK, PRUNE]) {
  test(
    `undoing a restore after ${rule.action} never parts a fork from its bases`,
    inHome((home) => {
      const { root, base, fork } = line(home, 60);
      const lone = thread(home, { age: 60 });
      home.policy({ agents, safety, rules: [rule] });
      home.ok('apply');
      home.ok(['restore', fork.id]);
      home.ok('undo');
      assert.equal(home.snapshot(CODEX), {});

      home.ok(['restore', fork.id]);
      appendFileSync(fork.path, stamped(turn('one more'), home.now));
      home.run('undo');
      // A pack takes the new turn along, but the trash would let it expire.
      assert.ok([root, base, fork].every(({ path }) => home.exists(path) === (rule === PRUNE)));

      home.ok(['restore', lone.id]);
      thread(home, { base: lone });
      assert.match(home.run('undo').output, 'a fork that stays');
      assert.ok(home.exists(lone.path));
    }),
  );
}

test.run();
