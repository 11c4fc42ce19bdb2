// Which folders are profiles, and what they are called.
import { basename, dirname } from 'node:path';
import type { Places } from '../../model/places.js';
import { listableEntriesIn, realPathOf } from '../../system/trees.js';
import { isForeignName } from './names.js';
import { defaultProfileIn } from './slots.js';

export interface Candidate {
  name: string;
  path: string;
  source: 'declared' | 'found' | 'environment' | 'vault';
}

export function discoverProfiles(places: Places, declared: ReadonlyMap<string, string>): Candidate[] {
  const candidates = [...declared].map(([name, path]): Candidate => ({ name, path, source: 'declared' }));
  const add = (name: string, path: string, source: Candidate['source']): void => {
    const isKnown = candidates.some((other) => other.path === path && (other.name === name || name !== 'default'));
    if (!isKnown) candidates.push({ name: freeName(name, candidates), path, source });
  };
  add('default', defaultProfileIn(places.home), 'found');
  for (const home of profileHomes(places)) {
    for (const entry of listableEntriesIn(home)) {
      const isProfile = !entry.isFile() && !entry.name.startsWith('.') && !isForeignName(entry.name);
      if (isProfile) add(entry.name, `${home}/${entry.name}`, 'found');
    }
  }
  const active = places.activeProfileDir;
  if (active !== undefined && !candidates.some(({ path }) => isSameFolder(path, active))) {
    add(basename(active).replace(/^\.+/, '') || 'active', active, 'environment');
  }
  return candidates;
}

function profileHomes({ profileHome, home }: Places): string[] {
  return [profileHome, `${home}/.ccs/instances`];
}

/** Such a folder is on the disk of the home folder, so that missing means deleted or not made yet. */
export function isInUsualPlace(path: string, places: Places): boolean {
  return path === defaultProfileIn(places.home) || profileHomes(places).includes(dirname(path));
}

export function isSameFolder(a: string, b: string): boolean {
  return a === b || realPathOf(a) === realPathOf(b);
}

export function freeName(wanted: string, taken: readonly { name: string }[]): string {
  let name = wanted;
  for (let number = 2; taken.some((other) => other.name === name); number++) name = `${wanted}-${number}`;
  return name;
}
