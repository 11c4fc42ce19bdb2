// A plan reads only the ends of a large rollout, unless a rule needs more.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { item, ran, stamped, thread, turn, zstd } from '../support/codex.js';
import { inHome } from '../support/home.js';
import { DAY } from '../support/transcripts.js';

const BULK = ran('cat log', 'x'.repeat(300_000));
const ruleFor = (home, match, action = 'prune') =>
  home.policy({ agents: ['codex'], safety: { maxPrune: '100%' }, rules: [{ name: 'it', action, match }] });

/** Five turns, of which the middle three were on another branch and in another folder. */
function wanderer(home, { orphan } = {}) {
  const [rollout, cwd] = ['01a2d014-0000-7000-8000-000000000001', home.mkdir('code/moved')];
  const moved = [2, 3, 4, 5].flatMap((nth) => turn(`prompt ${nth}`, { cwd, work: BULK }));
  const records = [
    { type: 'session_meta', payload: { id: rollout, git: { branch: 'release' } } },
    ...moved,
    ...BULK,
    ...ran('ls'),
  ];
  home.mkdir('code/another');
  return thread(home, { rollout, branch: 'main', work: BULK, records: [...BULK, ...records], age: 50, orphan });
}

test(
  'turns show as a floor until a rule counts them, and what was counted can be pruned',
  inHome((home) => {
    const large = wanderer(home);
    const listed = () => home.json('sessions -A -a').map(({ turns, hasMoreTurns }) => [turns, hasMoreTurns]);
    ruleFor(home, { origin: 'headless', turns: { max: 2 } });
    assert.equal(home.verdicts([large]), ['keep']);
    assert.equal(listed(), [[1, true]]);
    assert.match(home.ok('sessions -A -a'), / 1\+ /);
    ruleFor(home, { turns: { max: 4 } });
    assert.equal(home.verdicts([large]), ['keep']);
    assert.equal(listed(), [[5, undefined]]);
    ruleFor(home, { turns: { max: 5 } });
    home.ok('apply');
    assert.not.ok(home.exists(large.path));
  }),
);

for (const [what, match, options] of [
  ['branch', { branch: 'main' }],
  ['project', { project: '~/code/app' }],
  ['lost folder', { orphaned: true }, { orphan: true }],
]) {
  test(
    `a thread is not pruned for the ${what} that it has left`,
    inHome((home) => {
      const [large, small] = [wanderer(home, options), thread(home, { branch: 'main', age: 50, ...options })];
      ruleFor(home, match);
      assert.equal(home.verdicts([large, small]), ['keep', 'prune']);
    }),
  );
}

test(
  'the command prune does not take a thread for an orphan by the folder that it has left',
  inHome((home) => {
    const [large, small] = [wanderer(home, { orphan: true }), thread(home, { age: 50, orphan: true })];
    home.ok('prune --orphaned --profile codex --yes');
    assert.equal([home.exists(large.path), home.exists(small.path)], [true, false]);
  }),
);

test(
  'a pack has the whole reading',
  inHome((home) => {
    wanderer(home);
    home.policy({
      agents: ['codex'],
      rules: [{ name: 'it', action: 'archive', compress: true, match: { olderThan: '1d' } }],
    });
    home.ok('apply');
    assert.equal(
      home.json('sessions -A -a').map(({ turns, branch, standing }) => [turns, branch, standing]),
      [[5, 'release', 'archived']],
    );
  }),
);

test(
  "a fork of a long conversation is no script's run",
  inHome((home) => {
    const base = thread(home, { turns: 9, origin: 'headless' });
    const [fork, script] = [thread(home, { base, origin: 'headless' }), thread(home, { origin: 'headless' })];
    ruleFor(home, { origin: 'headless', turns: { max: 2 } });
    assert.equal(home.verdicts([fork, script]), ['keep', 'prune']);
  }),
);

test(
  'what a revert took back is shown as such, also after a second revert',
  inHome((home) => {
    const first = thread(home, { prompts: ['one', 'wrong'] });
    const baseBytes = first.text.lastIndexOf('\n', first.text.lastIndexOf('"turn_context"')) + 1;
    thread(home, {
      revertOf: first,
      baseBytes,
      prompts: ['wrong too'],
      rollout: '01a2d014-0000-7000-8000-000000000002',
    });
    thread(home, { revertOf: first, baseBytes, prompts: ['right'], rollout: '01a2d014-0000-7000-8000-000000000003' });
    const prompts = home.json(`show ${first.id}`).messages.filter(({ role }) => role === 'user');
    assert.equal(
      prompts.map(({ text, abandoned }) => (abandoned ? `(${text})` : text)),
      ['one', '(wrong)', '(wrong too)', 'right'],
    );
  }),
);

test(
  'a compressed thread is searched for words and credentials, also in a pack, and is held once it is cut',
  inHome((home) => {
    const token = ['ghp', 'Zq8vK2mXr7Lp4TnW9cYb3HsJ6dFg1AeU5oRi'].join('_');
    const output = item({ type: 'function_call_output', output: `${'x '.repeat(200_000)}${token} ` });
    const [leaky, cut] = [
      thread(home, { prompts: ['radish'], work: [output], compressed: true }),
      thread(home, { compressed: true }),
    ];
    home.write(cut.path, zstd(cut.text).subarray(0, -200), 2);
    for (const rules of [[], [{ name: 'it', action: 'archive', compress: true, match: { olderThan: '1d' } }]]) {
      home.policy({ agents: ['codex'], rules });
      home.ok('apply');
      assert.is(home.exists(leaky.path), rules.length === 0);
      assert.equal(
        home.json('find radish').map(({ id }) => id),
        [leaky.id],
      );
      ruleFor(home, [{ containsSecret: true }, { containsSecret: true, archived: true }, { id: cut.id }]);
      assert.equal(home.verdicts([leaky, cut]), ['prune', 'held']);
    }
  }),
);

test(
  'a fork is shown with the turns that it has of its base, and the replies as those of Codex',
  inHome((home) => {
    const base = thread(home, { prompts: ['one'] });
    home.write(base.path, base.text + stamped(turn('later', base), home.now - DAY), 1);
    const { id } = thread(home, { base, prompts: ['two'] });
    assert.equal(
      home.json(`show ${id}`).messages.map(({ text }) => text),
      ['one', 'Done: one', 'two', 'Done: two'],
    );
    assert.equal(home.ok(`show ${id}`).match(/^(?:Codex|Claude) /gm), ['Codex ', 'Codex ']);
  }),
);

test.run();
