// After a deletion for good, a session's words are nowhere, or the output says where they are.
import { renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT, TRASH } from '../../support/home.js';
import { KEY, leaky } from '../../support/leaky-session.js';
import { exchanges, jsonl, uuidOf } from '../../support/transcripts.js';
import { HISTORY, holdersOf, type, unwrapped } from '../../support/typed-prompts.js';

const FOR_GOOD = { name: 'gone', action: 'prune', permanent: true, match: { project: '~/code/app', olderThan: '10d' } };
const sweepHistory = (more) => ({ name: 'typed', action: 'sweep', what: 'history', permanent: true, ...more });

/** Another project's session, and a check that nothing of it has changed. */
function bystander(home) {
  const session = home.session({ project: 'code/other', age: 1 });
  const { line, paste } = type(home, session, 'harmless', { paste: 'a harmless paste', age: 1 });
  return () => {
    assert.is(home.read(HISTORY), line);
    assert.equal([session.path, paste].map(home.exists), [true, true]);
  };
}

const WAYS = {
  'clear -s ID': (home, { id }) => home.ok(`clear -s ${id} --permanent --yes`, { cwd: '/' }),
  'clear ID': (home, { id }) => home.ok(`clear ${id.slice(0, 8)} --permanent --yes`, { cwd: 'code/other' }),
  'clear --all': (home) => home.ok('clear code/app --all --permanent --yes'),
  prune: (home) => home.ok('prune -o 10 --permanent --yes'),
  'a rule': (home) => home.policy([FOR_GOOD]) && home.ok('apply'),
  'a saved plan'(home) {
    home.policy([FOR_GOOD]);
    home.ok('apply --dry-run --out plan.json');
    return home.ok('apply --plan plan.json');
  },
};

for (const [way, deleteIt] of Object.entries(WAYS)) {
  test(
    `${way} leaves no word of a session that was handed off and searched`,
    inHome((home) => {
      const [session, isUntouched] = [leaky(home), bystander(home)];
      home.mkdir('.claude-profiles/work');
      home.ok(`handoff work ${session.id}`);
      type(home, session, `again ${KEY}`, { paste: `more ${KEY}`, profile: 'work', age: 30 });
      for (const path of Object.keys(home.snapshot('.claude-profiles'))) home.age(path, 20);
      home.ok(`sessions -A -a --grep ${KEY}`);
      assert.ok(holdersOf(home, KEY).some((path) => path.startsWith(TRASH)));
      const output = deleteIt(home, session);
      assert.equal(holdersOf(home, KEY), []);
      assert.match(unwrapped(output), 'Rotate any secret');
      isUntouched();
    }),
  );
}

test(
  'the private preset leaves no word after four more nights, and the lines stay as long as the trash has the session',
  inHome((home) => {
    leaky(home);
    const { line } = type(home, home.session({ age: 5 }), 'harmless', { age: 5 });
    home.policy(home.read(`${ROOT}/presets/private.yaml`));
    home.ok('apply');
    assert.match(home.read(HISTORY), KEY);
    assert.match(home.ok('apply', { days: 4 }), 'deleted typed prompts');
    assert.equal(holdersOf(home, KEY), []);
    assert.match(home.ok('apply', { days: 4 }), 'Nothing to do');
    assert.is(home.read(HISTORY), line);
  }),
);

test(
  'an ordinary prune, the expiry and "trash empty" leave the history alone, and nothing in our own folders',
  inHome((home) => {
    for (const empty of [() => home.ok('apply', { days: 15 }), () => home.ok('trash empty --yes')]) {
      leaky(home);
      const history = home.read(HISTORY);
      home.policy({ builtinCleanup: 'leave', rules: [{ ...FOR_GOOD, permanent: false }] });
      home.ok('apply');
      home.ok(`sessions -A -a --grep ${KEY}`);
      empty();
      assert.is(home.read(HISTORY), history);
      assert.equal(
        holdersOf(home, KEY).filter((path) => !path.startsWith('.claude/')),
        [],
      );
    }
  }),
);

test(
  'what a sweep put in the trash goes too, and the rest of that sweep can still be undone',
  inHome((home) => {
    const session = leaky(home);
    const other = home.write('.claude/plans/another-old-plan.md', 'another plan', 30);
    renameSync(session.path, home.path('aside'));
    home.remove(session.side);
    home.policy({ builtinCleanup: 'leave', rules: [{ name: 'all', action: 'sweep', what: ['traces', 'caches'] }] });
    home.ok('apply');
    renameSync(home.path('aside'), session.path);
    home.ok(`clear ${session.id} --permanent --yes`);
    assert.equal(holdersOf(home, KEY), []);
    assert.match(home.exits(3, 'undo 1').stdout, 'have left the trash');
    assert.ok(home.exists(other));
  }),
);

const REMAINS = {
  leftover: (home, { path }) => renameSync(path, `${path}.bak`),
  'in the trash': (home, { id }) => home.ok(`clear ${id} --yes`),
};
for (const [label, reduce] of Object.entries(REMAINS)) {
  for (const way of ['clear ID', 'clear --all']) {
    test(
      `${way} lists and deletes a session marked "${label}"`,
      inHome((home) => {
        const [session, isUntouched] = [leaky(home), bystander(home)];
        reduce(home, session);
        const output = WAYS[way](home, session);
        assert.match(output, `[${label}]`);
        assert.equal(holdersOf(home, KEY), []);
        isUntouched();
      }),
    );
  }
}

test(
  'a leftover conversation goes to the trash and comes back; a retain rule protects it, and a permanent rule only names it',
  inHome((home) => {
    const session = leaky(home);
    renameSync(session.path, session.path.replace('.jsonl', '.orphaned-1.jsonl'));
    const before = home.snapshot();
    home.ok('clear code/app --all --yes');
    assert.not(home.exists(session.side));
    assert.match(unwrapped(home.ok(`clear ${session.id} --yes`)), 'is in the trash already');
    home.ok('undo');
    assert.equal(home.snapshot(), before);

    home.policy({ builtinCleanup: 'leave', rules: [FOR_GOOD, sweepHistory()] });
    assert.match(
      unwrapped(home.ok('apply')),
      `what is left of a conversation without a transcript (${session.id.slice(0, 8)})`,
    );
    home.policy([{ name: 'app', action: 'retain', match: { project: '~/code/app' } }]);
    home.exits(3, 'clear code/app --all --permanent --yes');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'an id that only the history knows can be cleared',
  inHome((home) => {
    const id = uuidOf('long gone');
    type(home, { id, cwd: '/gone' }, KEY, { paste: `pasted ${KEY}` });
    const isUntouched = bystander(home);
    home.ok(`clear -s ${id} --permanent --yes`);
    assert.equal(holdersOf(home, KEY), []);
    isUntouched();
  }),
);

test(
  'clear ID lists only that session; a folder, a short word and an unclear start are never taken for one',
  inHome((home) => {
    const [one, two] = ['1', '2'].map((end) => home.session({ id: `abcdef01-0000-4000-8000-00000000000${end}` }));
    const named = home.session({ name: 'shop', project: 'code/other' });
    const listing = home.ok(`clear ${one.id} --dry-run`);
    assert.match(listing, /^1 session: /);
    assert.not.match(listing, two.id);
    home.ok(`clear ${two.id} --yes`);
    assert.match(home.exits(2, 'clear abcdef01 --permanent --yes').stderr, 'any of 2 sessions');
    assert.match(home.exits(2, `clear ${named.id.slice(0, 3)} --yes`).stderr, 'does not exist');
    assert.match(home.ok('clear shop --dry-run'), named.id);
    assert.match(home.exits(2, 'clear shop --all --yes').stderr, 'does not exist');
    home.mkdir('shop');
    assert.match(home.ok('clear shop --yes'), 'No session was started');
    assert.equal([one.path, named.path].map(home.exists), [true, true]);
  }),
);

test(
  'each thing that stays is named, and is unchanged',
  inHome((home) => {
    const session = leaky(home);
    const fork = home.session({ age: 1 });
    home.write(fork.path, jsonl(exchanges([`use ${KEY}`], session.context)).replaceAll(session.id, fork.id), 1);
    const job = home.session({ age: 1 });
    home.write(`.claude/jobs/${job.id.slice(0, 8)}/parent-transcript.jsonl`, home.read(session.path), 1);
    const { paste } = type(home, job, 'the same', { paste: `pasted ${KEY}` });
    type(home, { cwd: session.cwd }, `older ${KEY}`);
    home.write(HISTORY, `${home.read(HISTORY)}{"display":"${KEY}","sessionId":"${session.id}\n`);
    home.write(`${dirname(session.path)}/memory/MEMORY.md`, KEY);
    home.write(`.claude/exports/${session.id}.md`, KEY);
    home.policy({ profiles: { disk: '~/unplugged/claude' } });

    const output = unwrapped(home.ok(`clear ${session.id} --permanent --yes`));
    const named = ['/parent-transcript.jsonl.', `remains in ${paste.replace(home.dir, '~')}`, '/memory. Read it'];
    for (const words of [
      ...named,
      `clear ${fork.id}`,
      `exports/${session.id}.md `,
      'A damaged line',
      '1 prompt of the same project',
      'disk is offline',
    ])
      assert.match(output, words);
    assert.is(holdersOf(home, KEY).filter((path) => !path.startsWith('.cache/')).length, 6);
    assert.is(home.read(HISTORY).split('\n').length, 4);
  }),
);

test(
  'a packed session goes for good from the archive and from the trash, and its export is named',
  inHome((home) => {
    const session = leaky(home);
    const exporting = { name: 'notes', action: 'export', to: home.mkdir('notes') };
    for (const isTrashed of [false, true]) {
      home.policy([exporting, { name: 'shelve', action: 'archive', compress: true, match: { olderThan: '10d' } }]);
      home.ok('apply');
      const packs = () => Object.keys(home.snapshot('.')).filter((path) => path.endsWith('.tar.br'));
      assert.is(packs().length, 1);
      home.ok(`sessions -A -a --grep ${KEY}`);
      if (isTrashed) home.ok(`clear ${session.id} --yes`);
      const output = unwrapped(home.ok(`clear ${session.id} --permanent --yes`));
      const [exported, ...others] = holdersOf(home, KEY);
      assert.equal([others, packs()], [[], []]);
      assert.match(exported, /^notes\//);
      assert.match(output, exported);
      home.remove(exported);
      leaky(home, { id: session.id });
    }
  }),
);

test(
  'the older text in the vault goes too, whether or not the session is still retained',
  inHome((home) => {
    for (const isRetained of [true, false]) {
      const { id, path } = home.session({ prompts: [KEY], age: 30 });
      home.policy([{ name: 'all', action: 'retain' }]);
      home.ok('apply');
      renameSync(home.write('edited', home.read(path).replaceAll(KEY, 'hidden'), 30), path);
      home.ok('apply');
      home.policy(isRetained ? [{ name: 'all', action: 'retain' }] : []);
      home.ok('apply');
      assert.ok(holdersOf(home, KEY).some((it) => it.includes('/versions/')));
      home.ok(`clear ${id} --permanent --ignore-policy --yes`);
      assert.equal(holdersOf(home, KEY), []);
    }
  }),
);

test(
  'a pin keeps a session from a permanent rule and from clear, and apply says so',
  inHome((home) => {
    const { id, path } = home.session({ age: 30 });
    home.policy([FOR_GOOD]);
    home.ok(`pin ${id}`);
    assert.match(
      unwrapped(home.ok('apply')),
      /is to delete 1 session for good, but a pin keeps a copy .*sessionctl unpin/,
    );
    home.exits(3, `clear ${id} --permanent --yes`);
    assert.ok(home.exists(path));
  }),
);

test(
  'while a copy stays, so do its lines and pastes',
  inHome((home) => {
    const { id } = leaky(home);
    home.session({ id, profile: 'work', age: 1 });
    const history = home.read(HISTORY);
    home.policy([FOR_GOOD]);
    assert.match(unwrapped(home.ok('apply')), 'remains in the profile work');
    assert.is(home.read(HISTORY), history);
    assert.is(Object.keys(home.snapshot('.claude/paste-cache')).length, 1);
  }),
);

test(
  'lines without an id, and those of sessions that went earlier, go only with the whole project',
  inHome((home) => {
    const [one, two] = [home.session(), home.session()];
    const below = home.session({ project: 'code/app/lib' });
    type(home, { cwd: one.cwd }, `older ${KEY}`, { paste: `older paste ${KEY}` });
    type(home, { id: uuidOf('earlier'), cwd: one.cwd }, `earlier ${KEY}`);
    const kept = [type(home, { cwd: below.cwd }, 'below'), type(home, { id: below.id, cwd: one.cwd }, 'moved on')];
    const history = home.read(HISTORY);
    home.ok(`clear ${one.id} --permanent --yes`);
    const marker = home.open(two);
    home.exits(3, 'clear code/app --all --permanent --yes');
    assert.is(home.read(HISTORY), history);
    home.remove(marker);
    assert.match(unwrapped(home.ok('clear code/app --all --permanent --yes')), /keeps 1 session .*: ~\/code\/app\/lib/);
    assert.equal(holdersOf(home, KEY), []);
    assert.is(home.read(HISTORY), kept.map(({ line }) => line).join(''));
  }),
);

test(
  'a history sweep takes the old lines of sessions that are nowhere, and needs "permanent"',
  inHome((home) => {
    const [live, trashed] = [home.session({ age: 40 }), home.session({ age: 40 })];
    const [gone, open] = ['gone', 'open'].map((seed) => ({ id: uuidOf(seed), cwd: live.cwd }));
    home.ok(`clear ${trashed.id} --yes`);
    home.open(open);
    const kept = [live, trashed, open].map((session) => type(home, session, 'stays', { age: 40 }));
    for (const session of [gone, { cwd: live.cwd }]) {
      type(home, session, KEY, { age: 40, paste: `pasted ${KEY}` });
      kept.push(type(home, session, 'recent', { age: 5 }));
    }
    home.policy([sweepHistory({ permanent: undefined })]);
    assert.match(home.exits(2, 'apply').stderr, 'permanent: true');
    home.policy({ profiles: { disk: '~/unplugged/claude' }, rules: [sweepHistory({ olderThan: '35d' })] });
    home.ok('apply');
    assert.match(home.read(HISTORY), KEY);
    home.policy([sweepHistory({ olderThan: '35d' })]);
    assert.match(home.ok('apply'), '2 prompts of sessions that are gone');
    assert.equal(holdersOf(home, KEY), []);
    assert.is(home.read(HISTORY), kept.map(({ line }) => line).join(''));
    assert.not(home.exists('.claude/settings.json'));
    assert.match(home.exits(3, 'undo').stdout, 'deleted for good');
  }),
);

test(
  'relink and apply say that a permanent rule no longer deletes a renamed project',
  inHome((home) => {
    const { id } = home.session({ age: 30 });
    home.policy([FOR_GOOD]);
    renameSync(home.path('code/app'), home.path('code/new'));
    assert.match(
      unwrapped(home.ok('relink code/app code/new')),
      `"gone" names the old folder, so it no longer deletes 1 session (${id.slice(0, 8)})`,
    );
    assert.match(
      unwrapped(home.ok('apply')),
      /"gone" is to delete 1 session for good, but it no longer deletes .* Add ~\/code\/new/,
    );
  }),
);

test(
  'apply names the retain rule, the running client and the unknown project that keep a session',
  inHome((home) => {
    home.session({ age: 30, name: 'Named' });
    home.session({ age: 30, cwd: null });
    home.open(home.session({ age: 30 }));
    home.session({ age: 5, name: 'Not due' });
    home.policy([FOR_GOOD, { name: 'named', action: 'retain', match: { named: true } }]);
    const output = unwrapped(home.ok('apply'));
    for (const cause of [
      'the rule "named" keeps a copy',
      'their project is unknown',
      'a hold keeps a copy: a running client',
    ])
      assert.match(output, `is to delete 1 session for good, but ${cause}`);
  }),
);

test.run();
