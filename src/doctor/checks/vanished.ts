import { groupBy } from '../../model/collections.js';
import { hasStub } from '../../model/session-files.js';
import { count } from '../../model/units.js';
import { quoted, sentences, text } from '../../model/wording/text.js';
import { hasVanished } from '../../planner/notices.js';
import { firstAbridged } from '../../planner/vault-notices.js';
import { ifAbridgedOnPurpose } from '../../report/notices/stores.js';
import { type Check, idsOf, someOf } from '../check.js';

export const vanished: Check = {
  summary: 'A protected session has gone from its profile, and only the vault has it',
  level: 'warn',
  run({ inventory }) {
    const gone = inventory.sessions.filter((session) => !session.purged && hasVanished(session, inventory));
    return [...groupBy(gone, ({ profile }) => profile)].map(([profile, sessions]) => ({
      message: `${count(sessions.length, 'session')} went missing from ${profile}, whole or in part ${someOf(sessions)}.`,
      fix: sentences(
        text`Run ${quoted('restore', '--vanished')}.`,
        sessions.some(hasStub) &&
          'Where the client has started a new transcript under the id, that says how to read both.',
        ifAbridgedOnPurpose(firstAbridged(sessions, inventory)),
      ),
      sessions: idsOf(sessions),
    }));
  },
};
