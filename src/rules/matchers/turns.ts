import type { Range } from '../../model/policy.js';
import { count } from '../../model/units.js';
import type { Matcher } from './matcher.js';
import { describeRange, isInRange } from './range.js';

export const turns: Matcher<Range> = {
  readsTranscript: true,
  quotable: true,
  test: (range, session) => isInRange(range, session.turns),
  describe: (range) => describeRange(range, (limit) => count(limit, 'turn')),
  actual: (session) => String(session.turns),
};
