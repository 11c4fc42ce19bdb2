// A sample of the trials. `npm run test:faults` runs them all.
import { createHash } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SCENARIOS } from './scenarios.js';
import { DISTURBANCES, tryScenario } from './trials.js';

/** The same trials every time, unless FAULT_SEED is set. */
function isPicked(key, oneIn) {
  const hash = createHash('sha256').update(`${process.env.FAULT_SEED ?? ''}${key}`);
  return hash.digest().readUInt32BE() % oneIn === 0;
}

for (const name of Object.keys(SCENARIOS)) {
  test(`${name} survives a sample of faults`, async () => {
    const { failures } = await tryScenario(name, Object.keys(DISTURBANCES), (trials, disturbance) =>
      trials.filter(([number]) => isPicked(`${name}/${disturbance}/${number}`, disturbance === 'SIGKILL' ? 120 : 60)),
    );
    assert.equal(failures, []);
  });
}

test.run();
