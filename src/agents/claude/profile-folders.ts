// Which folders are profiles, and what they are called.
import { basename, dirname } from 'node:path';
import type { Places } from '../../model/places.js';
import { isSameFolder, listableEntriesIn } from '../../system/trees.js';
import { isForeignName } from '../../model/foreign-names.js';
import { type Candidate, freeName } from '../listing.js';
import { profileHomeOf } from './environment.js';
import { ACCOUNT_FILE, CREDENTIALS_FILE, defaultProfileIn } from './slots.js';

export function discoverProfiles(places: Places, known: readonly Candidate[]): Candidate[] {
  const candidates = [...known];
  const add = (name: string, path: string, source: Candidate['source']): void => {
    const isKnown = candidates.some((other) => other.path === path && (other.name === name || name !== 'default'));
    if (!isKnown) candidates.push({ name: freeName(name, candidates), path, agent: 'claude', source });
  };
  add('default', defaultProfileIn(places.home), 'found');
  for (const home of profileHomes(places)) {
    for (const entry of listableEntriesIn(home)) {
      const isProfile = !entry.isFile() && !entry.name.startsWith('.') && !isForeignName(entry.name);
      if (isProfile) add(entry.name, `${home}/${entry.name}`, 'found');
    }
  }
  const active = places.variables.CLAUDE_CONFIG_DIR;
  if (active !== undefined && !candidates.some(({ path }) => isSameFolder(path, active))) {
    add(basename(active).replace(/^\.+/, '') || 'active', active, 'environment');
  }
  return candidates;
}

function profileHomes(places: Places): string[] {
  return [profileHomeOf(places), `${places.home}/.ccs/instances`];
}

export function isInUsualPlace(path: string, places: Places): boolean {
  return path === defaultProfileIn(places.home) || profileHomes(places).includes(dirname(path));
}

export function signInFiles(roots: readonly string[], home: string): { file: string; surelySecret: boolean }[] {
  const files = roots.flatMap((root) => [CREDENTIALS_FILE, ACCOUNT_FILE].map((name) => `${root}/${name}`));
  return [...files, `${home}/${ACCOUNT_FILE}`].map((file) => ({ file, surelySecret: file.endsWith(CREDENTIALS_FILE) }));
}
