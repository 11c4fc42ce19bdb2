import type { Matcher } from './matcher.js';

export const named: Matcher<boolean> = {
  readsTranscript: true,
  test: (wanted, session) => (session.named === undefined ? undefined : session.named === wanted),
  describe: (wanted) => (wanted ? 'named' : 'not named'),
  actual: ({ named }) =>
    named === undefined ? 'its agent may have named it by itself' : named ? 'it has a name' : 'it has no name',
};
