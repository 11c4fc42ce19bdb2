// The default prune limit stops a surprise, and lets through what merely aged into a rule.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT, STATE, TRASH } from '../../support/home.js';
import { PRUNE_OLD } from './support.js';

const PASS = 'sessionctl apply --allow-over-limit';
const preset = (name) => readFileSync(`${ROOT}/presets/${name}.yaml`, 'utf8');
const many = (home, length, options) => Array.from({ length }, () => home.session(options));
const left = (home, sessions) => sessions.filter(({ path }) => home.exists(path)).length;

/** Twelve sessions that a complete run has kept, and that are due 20 days later. */
function settled(home, policy = [PRUNE_OLD], options = {}) {
  const sessions = many(home, 12, { age: 20, ...options });
  home.policy(policy);
  home.ok('apply');
  return sessions;
}

test(
  'after a holiday of 16 days, the next night prunes what has aged',
  inHome((home) => {
    const sessions = settled(home, preset('private'), { age: 2 });
    home.ok('apply --dry-run --as-of +16d');
    assert.not.match(home.run('doctor --only pending', { days: 16 }).stdout, 'safety limit');
    home.ok('apply', { days: 16 });
    assert.is(left(home, sessions), 0);
  }),
);

for (const [when, nights] of Object.entries({ 'nights between': [3], 'no night between': [] })) {
  test(
    `150 scripts age together, with ${when}, and some ran in a folder that is gone`,
    inHome((home) => {
      const own = settled(home, preset('tidy'), { age: 10 });
      const script = { age: -1, entrypoint: 'sdk-cli' };
      const scripts = [...many(home, 50, script), ...many(home, 100, { ...script, project: 'tmp/x', orphan: true })];
      for (const days of [...nights, 16]) home.ok('apply', { days });
      assert.equal([left(home, scripts), left(home, own)], [0, 12]);
    }),
  );
}

test(
  'an old laptop’s sessions count, also when the first run finds them freshly copied',
  inHome((home) => {
    settled(home, preset('private'), { age: 2 });
    const old = many(home, 12, { profile: 'laptop', age: 200, mtime: 0 });
    home.ok('apply');
    assert.equal(home.json('apply', { code: 3, days: 1 }).summary.overLimit, [
      { rule: null, profile: 'laptop', prunes: 12, sessions: 12, limit: '50%' },
    ]);
    assert.is(left(home, old), 12);
  }),
);

const SURPRISES = {
  'the policy states the limit': (home) => home.policy({ safety: { maxPrune: '50%' }, rules: [PRUNE_OLD] }),
  'a rule was edited': (home) => home.policy([{ ...PRUNE_OLD, match: { olderThan: '3d' } }]),
  'the state is lost': (home) => home.remove(STATE),
  'the layout is in doubt': (home) => home.write('.claude/projects/sessions.db', 'x'),
};
for (const [cause, change] of Object.entries(SURPRISES)) {
  test(
    `every prune counts when ${cause}`,
    inHome((home) => {
      const sessions = settled(home);
      change(home);
      assert.match(home.exits(3, 'apply', { days: 20 }).stdout, PASS);
      assert.is(left(home, sessions), 12);
    }),
  );
}

test(
  'neither a comment in the policy nor a run of another policy makes a surprise',
  inHome((home) => {
    const text = 'rules: [{ name: old, action: prune, match: { olderThan: 30d } }]\n';
    const sessions = settled(home, text);
    home.policy(`# mine\n\n${text}`);
    home.ok(['apply', '--policy', home.write('other.yaml', 'rules: []\n')]);
    home.ok('apply', { days: 20 });
    assert.is(left(home, sessions), 0);
  }),
);

const FOR_A_MISSING_FOLDER = {
  selects: [{ name: 'orphans', action: 'prune', match: { orphaned: true } }],
  'lifts a retain rule': [PRUNE_OLD, { name: 'living', action: 'retain', except: { orphaned: true } }],
};
for (const [how, rules] of Object.entries(FOR_A_MISSING_FOLDER)) {
  test(
    `prunes count when a missing folder ${how}`,
    inHome((home) => {
      home.mkdir('code/other');
      const sessions = settled(home, rules, { age: 40 });
      home.remove('code/app');
      home.exits(3, 'apply', { days: 1 });
      assert.is(left(home, sessions), 12);
    }),
  );
}

test(
  'a leap of the clock stops the prunes until a person passes the limit',
  inHome((home) => {
    const sessions = settled(home);
    for (const days of [730, 750]) assert.match(home.exits(3, 'apply', { days }).stdout, PASS);
    assert.is(left(home, sessions), 12);
  }),
);

test(
  'after a leap of the clock, "prune --permanent" goes to the trash as a rule does',
  inHome((home) => {
    const [{ id }] = settled(home);
    assert.match(home.ok('prune -o 7 --permanent', { days: 730 }), 'Pass --yes to move them to the trash');
    assert.match(home.ok('prune -o 7 --permanent --yes', { days: 730 }), 'The clock has leapt ahead');
    assert.ok(Object.keys(home.snapshot(TRASH)).some((path) => path.endsWith(`${id}.jsonl`)));
  }),
);

test(
  'the limit stops only the rules that it counted',
  inHome((home) => {
    home.session({ age: 40 });
    home.policy([PRUNE_OLD]);
    home.ok('apply');
    const expiring = Object.keys(home.snapshot(TRASH));
    const stopped = many(home, 12, { age: 40 });
    const [scratch, shelved] = ['scratch', 'shelf'].map((project) => home.session({ project, age: 40 }));
    const log = home.write('.claude/paste-cache/0a1b.txt', 'x', 90);
    home.policy([
      { ...PRUNE_OLD, permanent: true },
      { name: 'scratch', action: 'prune', match: { project: '~/scratch' }, maxPrune: '100%' },
      { name: 'shelf', action: 'archive', match: { project: '~/shelf' } },
      { name: 'logs', action: 'sweep', what: 'caches' },
    ]);
    const { blocked, actions } = home.json('apply', { code: 3, days: 20 });
    assert.equal([blocked.length, left(home, stopped), left(home, [scratch, shelved])], [12, 12, 0]);
    assert.not([log, ...expiring].some(home.exists));
    // The stopped rule selects it too, but has no say in how it goes.
    assert.is(actions.find(({ rule }) => rule === 'scratch' || rule === 'prune-old').effect, 'trashed');
  }),
);

test(
  'a plan that was saved over the limit prunes what the dry run listed, and no more',
  inHome((home) => {
    const listed = many(home, 12, { age: 40 });
    home.policy([PRUNE_OLD]);
    const command = `sessionctl apply --plan ${home.path('plan.json')} --allow-over-limit`;
    assert.match(home.exits(3, 'apply --dry-run --out plan.json').stdout, command);
    const later = home.session({ age: 40 });
    assert.match(home.exits(3, 'apply --plan plan.json').stdout, command);

    home.write('bare.json', JSON.stringify({ ...JSON.parse(home.read('plan.json')), blocked: undefined }));
    assert.match(home.exits(3, 'apply --plan bare.json --allow-over-limit').stderr, 'Save and review a new one');
    home.ok(command.split(' ').slice(1));
    assert.equal([left(home, listed), left(home, [later])], [0, 1]);
  }),
);

test(
  'each message of a stopped night has the command that ends it, with the policy that it is about',
  inHome((home) => {
    const sessions = many(home, 12, { age: 40 });
    const file = home.write('own.yaml', JSON.stringify({ rules: [PRUNE_OLD] }));
    const command = `sessionctl --policy ${file} apply --allow-over-limit`;
    assert.match(home.exits(3, 'apply --policy own.yaml').stdout, command);
    assert.match(home.exits(3, 'apply --policy own.yaml --rule prune-old').stdout, 'apply --rule prune-old --allow');
    home.exits(3, 'apply --policy own.yaml');
    const { findings } = JSON.parse(home.run('doctor --policy own.yaml --only pending,last-run --format json').stdout);
    const errors = findings.filter(({ level }) => level === 'error');
    assert.equal(
      errors.map(({ message, fix }) => `${message} ${fix}`.includes(command)),
      [true, true],
    );
    home.ok(command.split(' ').slice(1));
    assert.is(left(home, sessions), 0);
  }),
);

test.run();
