import type { Range } from '../../model/policy.js';
import { bytesOf } from '../../model/session.js';
import { problemIn } from '../../model/session-files.js';
import { formatBytes } from '../../model/units.js';
import type { Matcher } from './matcher.js';
import { describeRange, isInRange } from './range.js';

export const size: Matcher<Range> = {
  quotable: true,
  test: (range, session) => (problemIn(session) === undefined ? isInRange(range, bytesOf(session)) : undefined),
  describe: (range) => describeRange(range, formatBytes),
  actual: (session) => formatBytes(bytesOf(session)),
};
