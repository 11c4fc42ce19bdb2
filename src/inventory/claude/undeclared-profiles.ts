// Folders that people give to CLAUDE_CONFIG_DIR in a shell alias. A run outside that alias never sees them.
import { abbreviateHome, folderOf, lastSegment } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import type { Policy } from '../../model/policy.js';
import { count } from '../../model/units.js';
import { listableNamesIn, realPathOf } from '../../system/trees.js';
import { idNamedBy } from './names.js';
import { discoverProfiles, freeName } from './profile-folders.js';
import { transcriptIdsIn } from './store.js';

export interface UndeclaredProfile {
  message: string;
  fix: string;
}

const LIKELY_NAME = /^\.?claude(?:$|[^a-z]+)/i;

export function undeclaredProfiles(policy: Policy, places: Places): UndeclaredProfile[] {
  const { home, configDir } = places;
  const known = discoverProfiles(places, policy.profiles);
  const stores = new Set(known.map(({ path }) => realPathOf(`${path}/projects`)));
  const folders = [home, `${home}/.config`, folderOf(configDir)].flatMap((parent) =>
    listableNamesIn(parent).flatMap((name) => (LIKELY_NAME.test(name) ? `${parent}/${name}` : [])),
  );
  return folders.flatMap((path) => {
    const projects = realPathOf(`${path}/projects`);
    const sessions = stores.has(projects) ? 0 : transcriptIdsIn(projects, listableNamesIn).filter(idNamedBy).length;
    if (sessions === 0) return [];
    const wanted = lastSegment(path)
      .replace(LIKELY_NAME, '')
      .replace(/[^\w-]+/g, '-');
    const name = freeName(/^[a-z]/i.test(wanted) ? wanted : 'claude', known);
    stores.add(projects);
    known.push({ name, path, source: 'declared' });
    const shown = abbreviateHome(path, home);
    return {
      message: `${shown} has ${count(sessions, 'session')} and is not declared, so no rule protects or removes any.`,
      fix: `Add this line under "profiles:" in the policy: ${name}: ${/^[\w~./-]+$/.test(shown) ? shown : JSON.stringify(shown)}`,
    };
  });
}
