// Folders that people give to CLAUDE_CONFIG_DIR in a shell alias. A run outside that alias never sees them.
import { folderOf, lastSegment } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import { listableNamesIn, realPathOf } from '../../system/trees.js';
import { idNamedBy } from '../../model/ids.js';
import { type Candidate, freeName } from '../listing.js';
import { transcriptIdsIn } from './store.js';

const LIKELY_NAME = /^\.?claude(?:$|[^a-z]+)/i;

/** Each with a name that is free, and the ids of its transcripts. */
export function findUndeclared(
  places: Places,
  profiles: readonly Candidate[],
): { name: string; path: string; ids: string[] }[] {
  const { home, configDir } = places;
  const known = [...profiles];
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
    known.push({ name, path, agent: 'claude', source: 'declared' });
    return { name, path, ids };
  });
}
