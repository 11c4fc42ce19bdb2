import { groupBy } from '../model/collections.js';
import type { Overview, SessionRow } from '../model/overview.js';
import { formatDay } from '../model/units.js';
import { command, spell } from '../model/wording/text.js';

export function projectName(project: string | null): string {
  return project ?? '(no folder)';
}

/** Each project's folder name, with as many of its parents as it takes to tell it from the others. */
export function shortNames(projects: readonly (string | null)[]): Map<string, string> {
  const names = new Map<string, string>();
  // Ends because a path that has no more parents is given whole.
  for (let depth = 1, left = projects.map(projectName); left.length > 0; depth++) {
    const endings = groupBy(left, (path) => path.split('/').slice(-depth).join('/'));
    for (const [ending, paths] of endings)
      for (const path of paths) if (paths.length === 1 || path === ending) names.set(path, ending || path);
    left = left.filter((path) => !names.has(path));
  }
  return names;
}

/** Cuts the middle out, since either end may be what tells a name from others. */
export function squeezed(text: string, length: number): string {
  const characters = Array.from(text);
  const half = Math.floor((length - 1) / 2);
  return characters.length <= length ? text : [...characters.slice(0, half), '…', ...characters.slice(-half)].join('');
}

export function formatTime(time: number): string {
  return `${formatDay(time)} ${new Date(time).toTimeString().slice(0, 5)}`;
}

const PLACES = {
  present: undefined,
  archived: 'in the archive',
  vanished: 'only in the archive',
  waiting: 'profile offline',
};

/** Undefined for a session in its profile. */
export function placeBadge({ standing, isPacked }: SessionRow): string | undefined {
  return isPacked && standing === 'archived' ? 'packed' : PLACES[standing];
}

/** For the middle of a sentence. */
export function commandIn({ program }: Overview, ...args: string[]): string {
  return `“${spell(command(...args), program)}”`;
}
