import { primaryOf } from '../../model/inventory.js';
import { anyOf, type Matcher } from './matcher.js';

export const profile: Matcher<string[]> = {
  test: (names, session, { inventory }) => names.some((name) => primaryOf(inventory, name) === session.profile),
  describe: (names) => `in the profile ${anyOf(names)}`,
  actual: (session) => session.profile,
};
