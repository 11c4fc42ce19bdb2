import { formatDuration } from '../../model/units.js';
import type { Matcher } from './matcher.js';
import { orphaned } from './orphaned.js';

export const missingFor: Matcher<number> = {
  readsTranscript: true,
  quotable: true,
  test: (time, session, world) =>
    orphaned.test(true, session, world) && world.now - (session.missingSince ?? world.now) > time,
  describe: (time) => `folder missing for ${formatDuration(time)}`,
  actual: (session, world) =>
    session.missingSince === undefined
      ? orphaned.actual(session, world)
      : formatDuration(world.now - session.missingSince),
  turnsAt: (time, { missingSince }) => (missingSince === undefined ? undefined : missingSince + time),
};
