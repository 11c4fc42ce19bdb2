import { hasUnknownRecords, unknownFilesOf } from '../../inventory/unknown-layout.js';
import { AGENT_TITLES, type AgentName } from '../../model/agents.js';
import { groupBy } from '../../model/collections.js';
import { count } from '../../model/units.js';
import { quoted, text, type Text } from '../../model/wording/text.js';
import { type Check, idsOf, someOf } from '../check.js';

const fixFor = (agent: AgentName): Text =>
  text`${AGENT_TITLES[agent]} may have changed its format. Upgrade sessionctl, and read ${quoted('apply', '--dry-run')} before the next run.`;

export const unknownLayout: Check = {
  summary: 'Transcripts have names or records that sessionctl does not know',
  level: 'warn',
  run({ inventory: { sessions, profiles } }) {
    const opaque = sessions.filter(hasUnknownRecords);
    const byRecords = [...groupBy(opaque, ({ profile }) => profile)].map(([profile, group]) => ({
      message: `No prompt is recognised in ${count(group.length, 'transcript')} in ${profile} ${someOf(group)}.`,
      fix: fixFor(group[0].agent),
      sessions: idsOf(group),
    }));
    const byNames = profiles.flatMap((profile) => {
      const paths = unknownFilesOf(profile);
      return paths.length === 0
        ? []
        : {
            message: `${profile.name} has ${count(paths.length, 'file')} that may hold sessions in an unknown layout, which no rule can protect.`,
            fix: fixFor(profile.agent),
            file: paths[0],
          };
    });
    const inDoubt = sessions.filter((it) => it.pinnedThread === 'unknown' && it.standing === 'present');
    const byDatabase = [...groupBy(inDoubt, ({ profile }) => profile)].map(([profile, group]) => ({
      message: `The database of ${profile} cannot be read, so any of its ${count(group.length, 'session')} may be pinned, and all are held.`,
      fix: fixFor(group[0].agent),
    }));
    return [...byRecords, ...byNames, ...byDatabase];
  },
};
