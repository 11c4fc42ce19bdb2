import type { Dirent } from 'node:fs';
import type { Role } from '../../model/session.js';
import { isUnlistedFolder, recognise } from '../claude/layout.js';
import { isFolderLike, itemAt, ROWS_BY_FOLDER, ProfileLister, travels } from '../claude/listing.js';
import { idNamedBy, isForeignName } from '../claude/names.js';
import { isPlanSlot, PROJECTS } from '../claude/slots.js';
import { ROLE_BY_FOLDER } from './slots.js';

/** Only sessionctl writes to the vault, so every name with an id counts, also one that an earlier release took along. */
export class VaultLister extends ProfileLister {
  protected override inProject(entry: Dirent, folder: string): { id: string | undefined; role: Role } | undefined {
    if (isForeignName(entry.name)) return undefined;
    return super.inProject(entry, folder) ?? { id: idNamedBy(entry.name), role: 'retired' };
  }

  protected override listOutsideProjects(): void {
    const { root } = this.store;
    for (const top of this.entriesOf(root, true)) {
      if (!top.isDirectory() || top.name.startsWith('.') || top.name === PROJECTS) continue;
      const rows = ROWS_BY_FOLDER.get(top.name)?.filter(travels);
      for (const entry of this.entriesOf(`${root}/${top.name}`, true)) {
        const found = rows && recognise(rows, entry.name, isFolderLike(entry, rows));
        const id = idNamedBy(entry.name) ?? found?.key;
        if (id === undefined || isForeignName(entry.name)) continue;
        const slot = `${top.name}/${entry.name}`;
        const isCurrent = found !== undefined || isPlanSlot(slot) || isUnlistedFolder(top.name);
        const role = ROLE_BY_FOLDER[top.name] ?? (isCurrent ? 'keyed' : 'retired');
        const item = itemAt(`${root}/${top.name}`, entry, slot, role);
        this.assign({ profile: this.options.profile, area: top.name, id, cache: false, item });
      }
    }
  }
}
