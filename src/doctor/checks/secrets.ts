import { groupBy, unique } from '../../model/collections.js';
import { shellQuote } from '../../model/paths.js';
import { type Session, shortId } from '../../model/session.js';
import { count } from '../../model/units.js';
import { type Check, idsOf, type Observation, someOf } from '../check.js';

export const secrets: Check = {
  summary: "A session's files hold something that looks like a credential",
  level: 'error',
  optIn: true,
  run({ inventory: { sessions, probes } }) {
    const kindsIn = (session: Session): readonly string[] => probes.secretsIn(session) ?? [];
    const leaking = sessions.filter((session) => kindsIn(session).length > 0);
    const found = [...groupBy(leaking, ({ id }) => id)].map(([id, copies]): Observation => {
      const { project } = copies[0];
      const removal = `sessionctl clear ${project === undefined ? 'FOLDER' : shellQuote(project)} -s ${shortId(id)} --permanent`;
      return {
        message: `${shortId(id)} in ${unique(copies.map(({ profile }) => profile)).join(' and ')} holds a credential: ${unique(copies.flatMap(kindsIn)).join(', ')}.`,
        fix: `Rotate it, since deleting is not erasing. To remove the session: ${removal}`,
        sessions: [id],
      };
    });
    const unknown = sessions.filter((session) => probes.secretsIn(session) === undefined);
    if (unknown.length === 0) return found;
    return [
      ...found,
      {
        level: 'warn',
        message: `Not every file of ${count(unknown.length, 'session')} ${someOf(unknown)} could be searched for credentials.`,
        fix: 'Check the owner and mode of their files. Until then, "containsSecret" is unknown for them.',
        sessions: idsOf(unknown),
      },
    ];
  },
};
