import type { Range } from '../../model/policy.js';
import { count } from '../../model/units.js';
import type { Matcher } from './matcher.js';
import { describeRange, isInRange } from './range.js';

export const turns: Matcher<Range> = {
  readsTranscript: true,
  quotable: true,
  test(range, { turns, hasMoreTurns }) {
    const isSettled = !hasMoreTurns || (range.max === undefined ? turns >= (range.min ?? 0) : turns > range.max);
    return isSettled ? isInRange(range, turns) : undefined;
  },
  describe: (range) => describeRange(range, (limit) => count(limit, 'turn')),
  actual: (session) => `${session.hasMoreTurns ? 'at least ' : ''}${session.turns}`,
};
