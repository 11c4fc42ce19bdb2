import { formatDuration } from '../../model/units.js';
import type { Matcher } from './matcher.js';

export const olderThan: Matcher<number> = {
  readsTranscript: true,
  quotable: true,
  test: (age, session, { now }) => now - session.lastActive > age,
  describe: (age) => `older than ${formatDuration(age)}`,
  actual: (session, { now }) => formatDuration(now - session.lastActive),
  turnsAt: (age, session) => session.lastActive + age,
};
