// Which projects with archived sessions their owner has deleted with the client, since the last real `apply`.
import { AGENTS } from '../agents/index.js';
import { projectFolderFor } from '../agents/names.js';
import { groupBy, unique } from '../model/collections.js';
import type { Inventory, Purges } from '../model/inventory.js';
import { mainCopy, type Session } from '../model/session.js';
import type { SavedState } from '../model/stored/saved-state.js';

type Stores = Pick<Inventory, 'profiles' | 'sessions' | 'leftovers'>;

export function purgesAmong({ profiles, sessions, leftovers }: Stores, saved: SavedState): Purges {
  const since = saved.observations.scannedAt ?? Infinity;
  const purges: Purges = { projects: [], hasUnknown: false };
  for (const { agent, store, primary, availability } of profiles) {
    const deletions = availability === 'online' ? AGENTS[agent].files.deletionsSince?.(store.root, since) : undefined;
    const own = deletions ? sessions.filter(({ profile }) => profile === primary) : [];
    if (!deletions || !own.some(isArchived)) continue;
    // The client's sign is a hash, so only an id that is known from elsewhere can be recognised.
    const ids = unique([...saved.seenIds(), ...leftovers.flatMap(({ id }) => id ?? [])]).filter((id) =>
      deletions.has(id),
    );
    purges.hasUnknown ||= ids.length === 0;
    for (const [project, group] of groupBy(own, (session) => session.project)) {
      if (project === undefined || !group.some(isArchived)) continue;
      const folders = unique([projectFolderFor(project), ...group.map((session) => mainCopy(session).folder)]);
      const hasLostSome = folders.some((folder) => ids.some((id) => deletions.has(id, folder)));
      // A purge leaves nothing of its project, so this was a deletion of single sessions.
      const hasSurvivors = group.some(({ standing, lastActive }) => standing === 'present' && lastActive < since);
      if (hasLostSome && !hasSurvivors) purges.projects.push({ profile: primary, project });
    }
  }
  return purges;
}

const isArchived = ({ standing }: Session): boolean => standing === 'archived';
