import type { Matcher } from './matcher.js';

export const named: Matcher<boolean> = {
  readsTranscript: true,
  test: (wanted, session) => session.named === wanted,
  describe: (wanted) => (wanted ? 'named' : 'not named'),
  actual: (session) => (session.named ? 'it has a name' : 'it has no name'),
};
