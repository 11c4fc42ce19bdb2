import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { twoMachinesHistory } from './events.js';
import { play, playHistories } from './history.js';
import { TwoMachines } from './two-machines.js';

test("two machines that import from each other, and read each other's backups, lose no message", async () => {
  const tally = await playHistories(20, 1, twoMachinesHistory, TwoMachines);
  assert.equal(
    ['import', 'restore', 'handoff', 'archive'].filter((kind) => !(kind in tally)),
    [],
  );
});

test("a resume from the other's backup is undone", async () => {
  const tally = {};
  const write = { kind: 'write', profile: 'default', project: 'notes', age: 2, turns: 1, sideFiles: true, on: 1 };
  const events = [
    write,
    { kind: 'apply', on: 1 },
    { kind: 'fetch', pick: 0 },
    { kind: 'undo' },
    { kind: 'countMessages' },
  ];
  await play(events, tally, TwoMachines);
  assert.equal([tally.restore, tally.undo], [1, 1]);
});

test.run();
