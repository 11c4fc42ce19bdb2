import { matchesText } from './globs.js';
import type { Matcher } from './matcher.js';

export const title: Matcher<string[]> = {
  readsTranscript: true,
  test: (patterns, session) => (session.title === undefined ? undefined : matchesText(patterns, session.title, true)),
  // The pattern may be the very title, which no log is to hold.
  describe: () => 'its title matches',
  actual: (session) => session.title ?? 'no title',
};
