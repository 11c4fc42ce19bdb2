import { MovedProjects } from '../../inventory/projects/moved-projects.js';
import { groupBy, sumBy } from '../../model/collections.js';
import { storedBytesOf } from '../../model/session.js';
import { count, formatBytes } from '../../model/units.js';
import { command, quoted, text } from '../../model/wording/text.js';
import { type Check, idsOf } from '../check.js';

export const orphans: Check = {
  summary: "A project's folder was deleted or moved, and its sessions remain",
  level: 'info',
  run({ inventory, backups, places }) {
    const orphaned = inventory.sessions.filter(
      ({ directory, projectHere, profile, standing }) =>
        (directory === 'deleted' || projectHere !== undefined) &&
        (standing === 'present' || standing === 'archived') &&
        !backups.has(profile),
    );
    const homes = new MovedProjects(inventory.sessions, places.home);
    const projects = [...groupBy(orphaned, ({ project }) => project ?? '')].map(([project, sessions]) => ({
      project,
      sessions,
      bytes: sumBy(sessions, storedBytesOf),
    }));
    return projects
      .sort((a, b) => b.bytes - a.bytes)
      .map(({ project, sessions, bytes }) => {
        const home = sessions[0].projectHere ?? homes.of(project, sessions);
        return {
          level: home === undefined ? undefined : 'warn',
          message: `${project} is gone, and leaves ${count(sessions.length, 'session')}, ${formatBytes(bytes)}.${home === undefined ? '' : ` It seems to be at ${home} now.`}`,
          fix:
            home === undefined
              ? text`If it has moved, run ${quoted('relink', project, 'NEW')}. If not, ${quoted('clear', project)} lets you pick what goes.`
              : text`Run: ${command('relink', project, home)}`,
          sessions: idsOf(sessions),
        };
      });
  },
};
