import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { playHistories } from './history.js';

test('nothing is lost in random histories, which reach every kind of action that a rule makes', async () => {
  const tally = await playHistories(200, 1);
  const kinds = 'handoff retire memory archive prune sweep configure protect release expire restore undo'.split(' ');
  assert.equal(
    kinds.filter((kind) => !(kind in tally)),
    [],
  );
});

test.run();
