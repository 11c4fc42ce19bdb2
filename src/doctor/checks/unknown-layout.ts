import { unknownTranscriptsIn } from '../../inventory/strangers.js';
import { groupBy } from '../../model/collections.js';
import { mainCopy } from '../../model/session.js';
import { count } from '../../model/units.js';
import { someIds } from '../../rules/notices.js';
import { type Check, idsOf } from '../check.js';

/** The bookkeeping of a session without a message is far smaller. */
const LARGEST_WITHOUT_MESSAGES = 4096;

const FIX =
  'Claude Code may have changed its format. Upgrade sessionctl, and read "sessionctl apply --dry-run" before the next run.';

export const unknownLayout: Check = {
  summary: 'Transcripts have names or records that sessionctl does not know',
  level: 'warn',
  run({ inventory: { sessions, profiles } }) {
    const opaque = sessions.filter(
      (session) =>
        session.unreadable === undefined &&
        !session.replied &&
        session.turns === 0 &&
        session.cwd === undefined &&
        mainCopy(session).transcript.size > LARGEST_WITHOUT_MESSAGES,
    );
    const byRecords = [...groupBy(opaque, ({ profile }) => profile)].map(([profile, group]) => ({
      message: `No message is recognised in ${count(group.length, 'transcript')} in ${profile}: ${someIds(group)}.`,
      fix: FIX,
      sessions: idsOf(group),
    }));
    const byNames = profiles.flatMap(({ name, primary, availability, store }) => {
      const paths = availability === 'online' && primary === name ? unknownTranscriptsIn(store) : [];
      return paths.length === 0
        ? []
        : {
            message: `${name} has ${count(paths.length, 'file')} that may be sessions under an unknown name. No rule touches or protects them.`,
            fix: FIX,
            file: paths[0],
          };
    });
    return [...byRecords, ...byNames];
  },
};
