import { groupBy, sumBy, unique } from '../../model/collections.js';
import { hasLostItsFolder, storedBytesOf } from '../../model/session.js';
import { count, formatBytes } from '../../model/units.js';
import { command, sentences, text } from '../../model/wording/text.js';
import { foreignFolderNotices } from '../../planner/missing-folders.js';
import { relinkOrClear, whereItSeemsToBe } from '../../report/notices/folders.js';
import { type Check, type Examination, idsOf, type Observation, observationOf } from '../check.js';

export const orphans: Check = {
  summary: "A project's folder was deleted or moved, and its sessions remain",
  level: 'info',
  run: (examination) => [
    ...missingFolders(examination),
    ...foreignFolderNotices(examination.plan.decisions, examination).map((notice): Observation => ({
      ...observationOf(notice),
      level: 'warn',
    })),
  ],
};

function missingFolders({ inventory, backups }: Examination): Observation[] {
  const left = inventory.sessions.filter(
    (session) =>
      (hasLostItsFolder(session) || session.projectHere !== undefined) &&
      (session.standing === 'present' || session.standing === 'archived') &&
      !backups.has(session.profile),
  );
  return [...groupBy(left, ({ project }) => project ?? '')]
    .map(([project, sessions]) => ({ project, sessions, bytes: sumBy(sessions, storedBytesOf) }))
    .sort((a, b) => b.bytes - a.bytes)
    .map(({ project, sessions, bytes }) => {
      const guesses = unique(sessions.flatMap((session) => session.guesses ?? []));
      return {
        level: guesses.length === 0 ? undefined : 'warn',
        message: sentences(
          `${project} is gone, and leaves ${count(sessions.length, 'session')}, ${formatBytes(bytes)}.`,
          whereItSeemsToBe(guesses),
        ),
        fix:
          guesses.length === 1 ? text`Run: ${command('relink', project, ...guesses)}` : relinkOrClear(project, guesses),
        sessions: idsOf(sessions),
      };
    });
}
