// Selectors in three-valued logic.
import { weakMemoize } from '../model/collections.js';
import type { Conditions, Selector } from '../model/policy.js';
import type { Session } from '../model/session.js';
import { MATCHERS } from './matchers/index.js';
import type { Answer, Matcher } from './matchers/matcher.js';
import type { World } from './world.js';

export interface Condition {
  key: keyof Conditions;
  matcher: Matcher<unknown>;
  wanted: unknown;
}

export const conditionsOf = weakMemoize((selector: Selector): Condition[] => {
  const keys = (Object.keys(MATCHERS) as (keyof Conditions)[]).filter((key) => selector[key] !== undefined);
  return keys.map((key) => ({ key, matcher: MATCHERS[key], wanted: selector[key] }));
});

export function answerTo({ matcher, wanted }: Condition, session: Session, world: World): Answer {
  return matcher.readsTranscript && session.unreadable !== undefined ? undefined : matcher.test(wanted, session, world);
}

/** Nothing matches a session of an agent that the policy does not list, though `doctor` and `find` scan those too. */
export function matches(selector: Selector, session: Session, world: World): Answer {
  if (!world.policy.agents.includes(session.agent)) return false;
  let all: Answer = true;
  for (const condition of conditionsOf(selector)) {
    const answer = answerTo(condition, session, world);
    if (answer === false) return false;
    if (answer === undefined) all = undefined;
  }
  return all;
}

/** Why a selector took a session, without conversation text. */
export function describeMatch(selector: Selector, session: Session, world: World): string[] {
  return conditionsOf(selector).map((condition) => {
    const { matcher, wanted } = condition;
    if (condition.key !== 'backedUpIn' && answerTo(condition, session, world) === undefined) {
      return `${matcher.describe(wanted)} (unknown, which protects)`;
    }
    return matcher.quotable
      ? `${matcher.describe(wanted)} (${matcher.actual(session, world)})`
      : matcher.describe(wanted, session);
  });
}
