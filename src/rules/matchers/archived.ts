import type { Matcher } from './matcher.js';

export const archived: Matcher<boolean> = {
  test: (wanted, { standing }) => (standing === 'archived') === wanted,
  describe: (wanted) => (wanted ? 'archived' : 'not archived'),
  actual: ({ standing }) => (standing === 'archived' ? 'it is in the archive' : 'it is not in the archive'),
};
