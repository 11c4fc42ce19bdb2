import type { Origin } from '../../model/session.js';
import { anyOf, type Matcher } from './matcher.js';

export const origin: Matcher<Origin[]> = {
  readsTranscript: true,
  test: (origins, session) => (session.origin === undefined ? undefined : origins.includes(session.origin)),
  describe: (origins) => `origin ${anyOf(origins)}`,
  actual: (session) => session.origin ?? 'no origin recorded',
};
