import type { Matcher } from './matcher.js';

export const archived: Matcher<boolean> = {
  test: (wanted, { standing }) => (standing === 'archived') === wanted,
  describe(wanted, session) {
    if (!wanted) return 'not archived';
    return session?.archivedBy === undefined ? 'archived' : 'due to be archived';
  },
  actual: ({ standing }) => (standing === 'archived' ? 'it is in the archive' : 'it is not in the archive'),
};
