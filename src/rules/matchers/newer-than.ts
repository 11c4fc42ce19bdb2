import { formatDuration } from '../../model/units.js';
import type { Matcher } from './matcher.js';
import { olderThan } from './older-than.js';

export const newerThan: Matcher<number> = {
  ...olderThan,
  test: (age, session, world) => !olderThan.test(age, session, world),
  describe: (age) => `newer than ${formatDuration(age)}`,
};
