import fc from 'fast-check';
import { test } from 'uvu';
import { twoPolicies } from '../../histories/events.js';
import { play } from '../../histories/history.js';

// Each `apply` of a history is followed by a second one, which must find nothing to do.
test('apply twice equals once', () =>
  fc.assert(
    fc.asyncProperty(twoPolicies, (events) => play(events)),
    { seed: 1, numRuns: 100, includeErrorInReport: true },
  ));

test.run();
