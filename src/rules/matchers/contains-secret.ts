import type { Matcher } from './matcher.js';

export const containsSecret: Matcher<boolean> = {
  test(wanted, session, { inventory }) {
    const kinds = inventory.probes.secretsIn(session);
    return kinds && kinds.length > 0 === wanted;
  },
  describe: (wanted) => (wanted ? 'holds a secret' : 'holds no secret'),
  actual(session, { inventory }) {
    const kinds = inventory.probes.secretsIn(session);
    return kinds ? kinds.join(', ') || 'none found' : 'not all of it could be searched';
  },
};
