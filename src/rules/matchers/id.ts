import { anyOf, type Matcher } from './matcher.js';

export const id: Matcher<string[]> = {
  test: (prefixes, session) => prefixes.some((prefix) => session.id.startsWith(prefix)),
  describe: (prefixes) => (prefixes.length > 3 ? `one of ${prefixes.length} ids` : `id ${anyOf(prefixes)}`),
  actual: (session) => session.id,
};
