import type { Session } from '../../model/session.js';
import type { World } from '../world.js';

/** Undefined is "unknown", which never selects and always protects. */
export type Answer = boolean | undefined;

export interface Matcher<Wanted> {
  test(wanted: Wanted, session: Session, world: World): Answer;
  /** The condition in words; with a session, as it holds for that one. */
  describe(wanted: Wanted, session?: Session): string;
  /** The session's own value in words. */
  actual(session: Session, world: World): string;
  /** The instant after which time alone changes the answer. */
  turnsAt?(wanted: Wanted, session: Session): number | undefined;
  /** Its fact comes from the transcript, and is unknown when that cannot be read. */
  readsTranscript?: true;
  /** A reason gives its actual value. Never set for conversation text, since reasons are logged. */
  quotable?: true;
}

export const anyOf = (values: readonly string[]): string => values.join(' or ');
