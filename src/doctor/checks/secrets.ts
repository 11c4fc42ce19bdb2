import { shortId } from '../../model/session.js';
import type { Check } from '../check.js';

export const secrets: Check = {
  summary: "A session's files hold something that looks like a credential",
  level: 'error',
  optIn: true,
  run: ({ inventory: { sessions, probes } }) =>
    sessions.flatMap((session) => {
      const { id, profile } = session;
      const kinds = probes.secretsIn(session);
      if (!kinds)
        return {
          level: 'warn',
          message: `Not all of ${shortId(id)} in ${profile} could be searched for credentials.`,
          fix: 'See the checks damaged-transcripts and permissions.',
          sessions: [id],
        };
      if (kinds.length === 0) return [];
      return {
        message: `${shortId(id)} in ${profile} holds a credential: ${kinds.join(', ')}.`,
        fix: `Rotate it: deleting is not erasing. Then "sessionctl clear FOLDER -s ${shortId(id)} --permanent" removes the session.`,
        sessions: [id],
      };
    }),
};
