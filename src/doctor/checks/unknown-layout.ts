import { hasUnknownRecords, unknownFilesOf } from '../../inventory/unknown-layout.js';
import { groupBy } from '../../model/collections.js';
import { count } from '../../model/units.js';
import { quoted, text } from '../../model/wording/text.js';
import { type Check, idsOf, someOf } from '../check.js';

const FIX = text`Claude Code may have changed its format. Upgrade sessionctl, and read ${quoted('apply', '--dry-run')} before the next run.`;

export const unknownLayout: Check = {
  summary: 'Transcripts have names or records that sessionctl does not know',
  level: 'warn',
  run({ inventory: { sessions, profiles } }) {
    const opaque = sessions.filter(hasUnknownRecords);
    const byRecords = [...groupBy(opaque, ({ profile }) => profile)].map(([profile, group]) => ({
      message: `No prompt is recognised in ${count(group.length, 'transcript')} in ${profile} ${someOf(group)}.`,
      fix: FIX,
      sessions: idsOf(group),
    }));
    const byNames = profiles.flatMap((profile) => {
      const paths = unknownFilesOf(profile);
      return paths.length === 0
        ? []
        : {
            message: `${profile.name} has ${count(paths.length, 'file')} that may hold sessions in an unknown layout, which no rule can protect.`,
            fix: FIX,
            file: paths[0],
          };
    });
    return [...byRecords, ...byNames];
  },
};
