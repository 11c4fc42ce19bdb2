// Folders that people give to CLAUDE_CONFIG_DIR in a shell alias. A run outside that alias never sees them.
import { readdirSync } from 'node:fs';
import { sumBy } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { abbreviateHome, folderOf, lastSegment } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import type { Policy } from '../../model/policy.js';
import { count } from '../../model/units.js';
import { realPathOf } from '../../system/trees.js';
import { ID_LENGTH, idNamedBy } from './names.js';
import { discoverProfiles, freeName } from './profile-folders.js';

export interface UndeclaredProfile {
  message: string;
  fix: string;
}

const LIKELY_NAME = /^\.?claude(?:$|[^a-z]+)/i;

const namesIn = (folder: string): string[] => (attempt(() => readdirSync(folder)) ?? []).sort();

export function undeclaredProfiles(policy: Policy, places: Places): UndeclaredProfile[] {
  const { home, configDir } = places;
  const known = discoverProfiles(places, policy.profiles);
  const stores = new Set(known.map(({ path }) => realPathOf(`${path}/projects`)));
  const folders = [home, `${home}/.config`, folderOf(configDir)].flatMap((parent) =>
    namesIn(parent).flatMap((name) => (LIKELY_NAME.test(name) ? `${parent}/${name}` : [])),
  );
  return folders.flatMap((path) => {
    const projects = realPathOf(`${path}/projects`);
    const sessions = stores.has(projects) ? 0 : countSessions(projects);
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

function countSessions(projects: string): number {
  const isSession = (name: string): boolean => idNamedBy(name) !== undefined && name.slice(ID_LENGTH) === '.jsonl';
  return sumBy(namesIn(projects), (folder) => namesIn(`${projects}/${folder}`).filter(isSession).length);
}
