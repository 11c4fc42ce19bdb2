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

/** Each with a name that is free, and the ids of its transcripts. */
export function findUndeclared(
  declared: Policy['profiles'],
  places: Places,
): { name: string; path: string; ids: string[] }[] {
  const { home, configDir } = places;
  const known = discoverProfiles(places, declared);
  const stores = new Set(known.map(({ path }) => realPathOf(`${path}/projects`)));
  const folders = [home, `${home}/.config`, folderOf(configDir)].flatMap((parent) =>
    listableNamesIn(parent).flatMap((name) => (LIKELY_NAME.test(name) ? `${parent}/${name}` : [])),
  );
  return folders.flatMap((path) => {
    const projects = realPathOf(`${path}/projects`);
    const ids = stores.has(projects) ? [] : transcriptIdsIn(projects, listableNamesIn).filter(idNamedBy);
    if (ids.length === 0) return [];
    const wanted = lastSegment(path)
      .replace(LIKELY_NAME, '')
      .replace(/[^\w-]+/g, '-');
    const name = freeName(/^[a-z]/i.test(wanted) ? wanted : 'claude', known);
    stores.add(projects);
    known.push({ name, path, source: 'declared' });
    return { name, path, ids };
  });
}

/** A client that scrubs its commands' environment gives them the session's id, but not `CLAUDE_CONFIG_DIR`. */
export function withCallersProfile(declared: Policy['profiles'], places: Places): Places {
  const { callingSession, activeProfileDir } = places;
  if (callingSession === undefined || activeProfileDir !== undefined) return places;
  const own = findUndeclared(declared, places).find(({ ids }) => ids.includes(callingSession));
  return { ...places, activeProfileDir: own?.path };
}

export function undeclaredProfiles(policy: Policy, places: Places): UndeclaredProfile[] {
  return findUndeclared(policy.profiles, places).map(({ name, path, ids }) => {
    const shown = abbreviateHome(path, places.home);
    return {
      message: `${shown} has ${count(ids.length, 'session')} and is not declared, so no rule protects or removes any.`,
      fix: `Add this line under "profiles:" in the policy: ${name}: ${/^[\w~./-]+$/.test(shown) ? shown : JSON.stringify(shown)}`,
    };
  });
}
