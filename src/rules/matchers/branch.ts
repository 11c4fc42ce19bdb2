import { matchesText } from './globs.js';
import { anyOf, type Matcher } from './matcher.js';

export const branch: Matcher<string[]> = {
  readsTranscript: true,
  test: (patterns, session) =>
    session.branch === undefined ? undefined : matchesText(patterns, session.branch, false),
  describe: (patterns) => `on the branch ${anyOf(patterns)}`,
  actual: (session) => session.branch ?? 'no branch recorded',
};
