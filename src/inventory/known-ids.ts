// The ids that a word which a person types can fit.
import { idInName } from '../model/ids.js';
import { listableNamesIn } from '../system/trees.js';
import type { Scan } from './scan.js';

export function everyIdIn({ profiles, sessions, copies, isWhole, trash, pins }: Scan): string[] {
  // A scan of one project has not listed the others.
  const stores = !isWhole ? profiles.flatMap((it) => (it.availability === 'online' ? [it.store, it.vault] : [])) : [];
  const names = stores.flatMap(({ projects }) =>
    listableNamesIn(projects).flatMap((folder) => listableNamesIn(`${projects}/${folder}`)),
  );
  return [
    ...[...sessions, ...(copies?.loose ?? [])].map(({ id }) => id),
    ...names.flatMap((name) => idInName(name) ?? []),
    ...trash.entries().flatMap(({ session }) => session?.id ?? []),
    ...(pins?.ids ?? []),
  ];
}
