import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { twoMachinesHistory } from './events.js';
import { playHistories } from './history.js';
import { TwoMachines } from './two-machines.js';

test("two machines that import from each other, and read each other's backups, lose no message", async () => {
  const tally = await playHistories(20, 1, twoMachinesHistory, TwoMachines);
  assert.equal(
    ['import', 'restore', 'handoff', 'archive'].filter((kind) => !(kind in tally)),
    [],
  );
});

test.run();
