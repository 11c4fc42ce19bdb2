import { groupBy, sumBy } from '../model/collections.js';
import type { Bundled, Imported } from '../model/command-results.js';
import { count, formatBytes } from '../model/units.js';
import { type Changed, effectiveActions } from './change.js';
import { clean, showPath, type Style } from './style.js';

export function importLines(changed: Changed<Imported>, style: Style): string[] {
  const { alreadyHere, routes, actions, notices } = changed.work;
  const imports = effectiveActions(changed).filter(({ type, session }) => type === 'import' && session);
  const groups = groupBy(imports, ({ profile = '', reason }) => `${reason} (${clean(profile)})`);
  const pins = effectiveActions(changed).filter(({ type }) => type === 'pin').length;
  const verb = changed.execution ? 'Imported' : 'Would import';
  return [
    ...[...groups].map(
      ([place, group]) =>
        `${verb} ${count(group.length, 'session')}, ${formatBytes(sumBy(group, ({ bytes }) => bytes))}, ${place}`,
    ),
    ...routes.map(({ from, to }) => style.colors.dim(`  ${clean(from)} is now ${showPath(to, style)}`)),
    ...(alreadyHere > 0 ? [`This machine has ${count(alreadyHere, 'session')} of the source already.`] : []),
    ...(pins > 0 ? [`${changed.execution ? 'Pinned' : 'Would pin'} ${count(pins, 'session')}, as in the source.`] : []),
    ...(actions.length === 0 && !notices.some(({ kind }) => kind === 'conflict')
      ? ['There is nothing to import.']
      : []),
  ];
}

export function bundleLines({ sessions, memories, bytes }: Bundled, file: string | undefined, style: Style): string[] {
  const memory = memories > 0 ? `, and the memory of ${count(memories, 'project')}` : '';
  const where = file === undefined ? '' : ` into ${showPath(file, style)}`;
  return [`Bundled ${count(sessions, 'session')}, ${formatBytes(bytes)}${memory}${where}.`];
}
