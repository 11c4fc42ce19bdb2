// The note of an archived session outlives a transcript that something else deleted from the vault.
import { readdirSync } from 'node:fs';
import { attempt } from '../model/errors.js';
import type { Inventory } from '../model/inventory.js';
import { idNamedBy } from './layout.js';

export interface LostArchive {
  id: string;
  note: string;
}

export function lostArchivesIn({ vault, profiles, sessions }: Inventory): LostArchive[] {
  if (!vault.online) return [];
  const known = new Set(sessions.map(({ id }) => id));
  return profiles.flatMap(({ vault: { root }, blindSpots }) => {
    const names = blindSpots.length > 0 ? [] : (attempt(() => readdirSync(`${root}/archived`)) ?? []);
    return names.flatMap((name) => {
      const id = idNamedBy(name);
      return id === undefined || known.has(id) || name !== `${id}.json` ? [] : { id, note: `${root}/archived/${name}` };
    });
  });
}
