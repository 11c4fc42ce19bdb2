// Copies that an import brought, and that have other work than this machine's. No rule removes one.
import { attempt } from '../../model/errors.js';
import { fileTree } from '../../model/files.js';
import { isForeignName } from '../../model/foreign-names.js';
import { idNamedBy } from '../../model/ids.js';
import type { Leftover, Profile } from '../../model/inventory.js';
import { itemOf } from '../../model/session.js';
import type { LooseCopy } from '../../model/session-copy.js';
import { fileAt, leadsThroughLink, listableNamesIn } from '../../system/trees.js';
import { FURTHER_COPIES } from './slots.js';

/** As leftovers of the vault, they go when their session is deleted for good. */
export function furtherCopiesIn({ name: profile, vault }: Profile): { loose: LooseCopy[]; leftovers: Leftover[] } {
  const root = `${vault.root}/${FURTHER_COPIES}`;
  const loose = listableNamesIn(root).flatMap((folder) =>
    (leadsThroughLink(`${root}/${folder}`) ? [] : listableNamesIn(`${root}/${folder}`)).flatMap(
      (name): LooseCopy | [] => {
        const id = isForeignName(name) ? undefined : idNamedBy(name);
        const file = attempt(() => fileAt(`${root}/${folder}/${name}`));
        return id !== undefined && file?.kind === 'file' ? { id, profile, place: 'vault', folder, file } : [];
      },
    ),
  );
  const leftovers = loose.map(({ id, file }): Leftover => {
    const item = itemOf(fileTree(file), file.path.slice(vault.root.length + 1), 'version');
    return { profile, area: FURTHER_COPIES, id, cache: false, item };
  });
  return { loose, leftovers };
}
