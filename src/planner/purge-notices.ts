// The client's own deletion never reaches the archive, since its traces do not show that a whole project was meant.
import type { Inventory } from '../model/inventory.js';
import type { Notice } from '../model/plan.js';
import { notice } from '../report/notices/index.js';

export function purgeNotices({ purges, sessions }: Inventory): Notice[] {
  const { projects = [], hasUnknown = false } = purges?.() ?? {};
  const notices = projects.map(({ profile, project }) => {
    const archived = sessions.filter(
      (it) => it.profile === profile && it.project === project && it.standing === 'archived',
    );
    return notice('purged-project', { profile, project, sessions: archived.length });
  });
  return hasUnknown ? [...notices, notice('unknown-purge')] : notices;
}
