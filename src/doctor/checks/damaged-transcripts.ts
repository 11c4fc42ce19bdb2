import { damageIn } from '../../inventory/cached-damage.js';
import { groupBy } from '../../model/collections.js';
import { bytesOf, mainCopy, type Session, shortId } from '../../model/session.js';
import { count } from '../../model/units.js';
import { quoted, type Text, text } from '../../model/wording/text.js';
import { type Check, idsOf, type Observation, someOf } from '../check.js';

export const damagedTranscripts: Check = {
  summary: 'A transcript is empty, unreadable, or has lines that are not JSON',
  level: 'warn',
  async run({ inventory, places, progress }, { isNamed }) {
    const sessions = inventory.sessions.filter((session) => {
      const { pack } = mainCopy(session);
      // One that is being written may end in half a line. Unpacking a whole archive takes long, and no pack ever changes.
      return !session.running && (!pack || (isNamed && !pack.isDamaged));
    });
    const readable = sessions.flatMap((session) =>
      session.unreadable === undefined ? mainCopy(session).transcript : [],
    );
    const damage = await damageIn(readable, places.cacheDir, progress);
    const damaged = sessions.flatMap((session) => {
      const { badLines = 0, hasGaps = false } = damage.get(mainCopy(session).transcript.path) ?? {};
      if (session.unreadable !== undefined)
        return about(
          session,
          `cannot be read (${session.unreadable})`,
          'Rules leave it alone until it can. Check its mode and its kind.',
        );
      if (mainCopy(session).transcript.size === 0 && bytesOf(session) > 0)
        return about(
          session,
          'is empty, but the session has other files',
          "They may be all that is left of its work, such as a subagent's transcript. Read them before you remove it.",
        );
      if (badLines === 0 && !hasGaps) return [];
      const faults = [
        ...(badLines > 0 ? [count(badLines, 'damaged line')] : []),
        ...(hasGaps ? ['a run of NUL bytes'] : []),
      ];
      return about(
        session,
        `has ${faults.join(' and ')}`,
        text`Its facts come from the good lines, which ${quoted('show', shortId(session.id))} prints.`,
      );
    });
    return [...damaged, ...emptyAmong(sessions)];
  },
};

/** Some versions of the client leave these by the hundred, so they make one note. */
function emptyAmong(sessions: readonly Session[]): Observation[] {
  const empty = sessions.filter(
    (session) => session.standing === 'present' && session.unreadable === undefined && bytesOf(session) === 0,
  );
  return [...groupBy(empty, ({ profile }) => profile)].map(([profile, group]) => ({
    level: 'info',
    message: `${profile} has ${count(group.length, 'empty transcript')} ${someOf(group)}.`,
    fix: `A prune rule with "match: { profile: '${profile.replaceAll("'", "''")}', size: { max: 1B } }" removes such files.`,
    sessions: idsOf(group),
  }));
}

function about(session: Session, fault: string, fix: Text): Observation {
  const { id, profile } = session;
  return {
    message: `The transcript of ${shortId(id)} in ${profile} ${fault}.`,
    fix,
    file: mainCopy(session).transcript.path,
    sessions: [id],
  };
}
