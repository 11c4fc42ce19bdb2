import { sumBy, unique } from '../model/collections.js';
import type { ListedSession, Removals } from '../model/command-results.js';
import { bytesOf } from '../model/session.js';
import { pathsIn } from '../model/step.js';
import { count, formatBytes } from '../model/units.js';
import { sessionTable } from './session-tables.js';
import { clean, showPath, type Style } from './style.js';

export function clearListing(
  rows: readonly ListedSession[],
  folder: string,
  { plain, profile, under = false }: { plain?: boolean; profile?: string; under?: boolean },
  style: Style,
): string[] {
  const listed = rows.map(({ session }) => session);
  if (listed.length === 0) {
    const whose = profile === undefined ? '' : ` of ${clean(profile)}`;
    return [`No session${whose} was started in ${showPath(folder, style)}${under ? ' or below it' : ''}.`];
  }
  const profiles = count(unique(listed.map(({ profile }) => profile)).length, 'profile');
  return [
    `${count(listed.length, 'session')} of ${showPath(folder, style)}: ${formatBytes(sumBy(listed, bytesOf))} in ${profiles}`,
    ...sessionTable(rows, { plain, profiles: true, sizes: true, folders: under }, style),
  ];
}

export function clearFileLines({ actions, going }: Removals, permanent: boolean, style: Style): string[] {
  const { bold, dim } = style.colors;
  const size = formatBytes(sumBy(actions, ({ bytes }) => bytes));
  const fate = permanent ? 'to be deleted for good' : 'to go to the trash';
  return [
    '',
    bold(`${count(going.length, 'session')}, ${size}, ${fate}:`),
    // The sessions' actions come first, in their order; then those of their copies in the trash.
    ...actions.flatMap(({ session, bytes, steps }, at) => {
      const picked = going[at]?.session;
      const place = picked ? `${clean(picked.profile)}, ${count(picked.turns, 'turn')}` : 'in the trash';
      return [
        `  ${session?.id ?? ''}  ${place}, ${formatBytes(bytes)}`,
        ...pathsIn(steps).map((path) => dim(`    ${showPath(path, style)}`)),
      ];
    }),
    '',
  ];
}
