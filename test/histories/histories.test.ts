import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { codexHistory, CodexStory } from './codex.js';
import { defaultHistory } from './events.js';
import { play, playHistories } from './history.js';

test('nothing is lost in random histories, which reach every kind of action that a rule makes', async () => {
  const tally = await playHistories(200, 1);
  const kinds =
    'handoff retire memory export archive unpack prune sweep configure protect release expire restore undo forget pin unpin rot shrink vanish'.split(
      ' ',
    );
  assert.equal(
    kinds.filter((kind) => !(kind in tally)),
    [],
  );
});

test('the default policy ends with every message that was ever written', async () => {
  const tally = await playHistories(40, 1, defaultHistory);
  assert.equal([tally.archive > 40, tally.prune], [true, undefined]);
});

test('nothing of Codex is lost in random histories, and each fork keeps its base', async () => {
  const tally = await playHistories(40, 1, codexHistory, CodexStory);
  assert.equal(
    ['handoff', 'archive', 'prune', 'restore', 'expire', 'undo'].filter((kind) => !(kind in tally)),
    [],
  );
});

const write = (profile, age) => ({ kind: 'write', profile, project: 'code/app', age, turns: 1, entrypoint: 'cli' });
const policy = (rules, promise) => ({ kind: 'editPolicy', rules, promise, maxPrune: '100%' });
const APPLY = { kind: 'apply' };

test('a move out of the archive is undone, with its note', async () => {
  const tally = {};
  const move = { name: 'move', action: 'handoff', match: { archived: true }, to: 'work', mode: 'move' };
  const archive = { name: 'archive', action: 'archive' };
  await play([write('default', 2), policy([archive]), APPLY, policy([archive, move]), APPLY, { kind: 'undo' }], tally);
  assert.equal([tally.archive, tally.retire, tally.undo], [1, 1, 4]);
});

test('what was swept from a session to the trash goes when a rule deletes the session for good', async () => {
  const tally = {};
  const rules = [
    { name: 'newest', action: 'retain', last: 1, per: 'profile' },
    { name: 'old', action: 'prune', match: { olderThan: '5d' }, permanent: true },
    { name: 'code', action: 'prune', match: { project: '~/code' } },
  ];
  await play([{ ...write('backup', 400), sideFiles: true }, policy(rules), APPLY, write('backup', 0), APPLY], tally);
  assert.ok(tally.sweep > 0 && tally.prune > 0);
});

test('a policy that this machine refuses does nothing, and so retains nothing', async () => {
  const tally = {};
  const beaten = [
    { name: 'later', action: 'prune', match: { olderThan: '30d', profile: 'work' }, except: { project: '~/code' } },
    { name: 'sooner', action: 'prune', match: { olderThan: '5d' } },
  ];
  const cleanup = { kind: 'cleanup', profile: 'backup' };
  await play([write('backup', 40), policy(beaten, { project: '~/code/app' }), APPLY, cleanup], tally);
  assert.equal(tally, { events: 4 });
});

for (const renames of [false, true]) {
  test(`a project that was ${renames ? 'renamed' : 'moved'} is not pruned for good as an orphan`, async () => {
    const tally = {};
    const orphans = policy([{ name: 'orphans', action: 'prune', permanent: true, match: { orphaned: true } }]);
    const move = { kind: 'moveProject', project: 'code/app', renames };
    await play([write('default', 40), orphans, APPLY, move, APPLY, { kind: 'relink', pick: 0 }, APPLY], tally);
    assert.equal([tally.prune, tally.relink], [undefined, 1]);
  });
}

test.run();
