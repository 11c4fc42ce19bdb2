import type { Dirent } from 'node:fs';
import { attempt } from '../../model/errors.js';
import { containsAll, type FileInfo } from '../../model/files.js';
import type { Role } from '../../model/session.js';
import { isUnlistedFolder, recognise } from './layout.js';
import { isFolderLike, itemAt, ProfileLister, ROWS_BY_FOLDER, travels } from './listing.js';
import type { ListedCopy } from '../listing.js';
import { isTranscriptPath } from '../names.js';
import { isForeignName } from '../../model/foreign-names.js';
import { idNamedBy } from '../../model/ids.js';
import { isPlanSlot, transcriptName } from './slots.js';
import { PROJECTS } from '../../model/slots.js';
import { packedCopy } from '../../inventory/vault/packed-copy.js';
import { packName, packNoteSlot, roleInVault } from '../../inventory/vault/slots.js';

/** Only sessionctl writes to the vault, so every name with an id counts, also one that an earlier release took along. */
export class VaultLister extends ProfileLister {
  private readonly packedIds = new Set<string>();

  /**
   * A vault that came back from a backup can have a session both packed and plain. The pack counts if it contains the
   * plain transcript, and whichever does not count stays as a version.
   */
  protected override packedCopiesAmong(entries: readonly Dirent[], folder: string): ListedCopy[] {
    const plain = new Set(entries.map(({ name }) => name).filter(isTranscriptPath));
    const fileNamed = (name: string): FileInfo | undefined =>
      this.sessionFileAt(`${this.store.projects}/${folder}/${name}`);
    return entries.flatMap(({ name }) => {
      const id = idNamedBy(name);
      if (id === undefined || name !== packName(id)) return [];
      const file = fileNamed(name);
      if (file?.kind !== 'file') return [];
      const copy = packedCopy({ id, folder, agent: 'claude' }, file, this.store, this.options.packNotes);
      const isAlsoPlain = plain.size > 0 && plain.has(transcriptName(id));
      if (isAlsoPlain && !this.contains(copy.transcript, fileNamed(transcriptName(id)))) return [];
      this.packedIds.add(id);
      return copy;
    });
  }

  protected override inProject(entry: Dirent, folder: string): { id: string | undefined; role: Role } | undefined {
    if (isForeignName(entry.name)) return undefined;
    const id = idNamedBy(entry.name);
    if (id !== undefined && entry.name === packName(id)) return { id, role: 'version' };
    return super.inProject(entry, folder) ?? { id, role: 'retired' };
  }

  protected override listOutsideProjects(): void {
    const { root } = this.store;
    for (const top of this.entriesOf(root, true)) {
      if (!top.isDirectory() || top.name.startsWith('.') || top.name === PROJECTS) continue;
      const rows = ROWS_BY_FOLDER.get(top.name)?.filter(travels);
      for (const entry of this.entriesOf(`${root}/${top.name}`, true)) {
        const found = rows && recognise(rows, entry.name, isFolderLike(entry, rows));
        const id = idNamedBy(entry.name) ?? found?.key;
        if (id === undefined) continue;
        const slot = `${top.name}/${entry.name}`;
        const isPackNote = slot === packNoteSlot(id);
        if ((isPackNote && this.packedIds.has(id)) || isForeignName(entry.name)) continue;
        const isCurrent = found !== undefined || isPlanSlot(slot) || isUnlistedFolder(top.name);
        // The note of a pack that is gone must neither mark a later copy as archived nor be restored with it.
        const role = isPackNote ? 'version' : (roleInVault(slot) ?? (isCurrent ? 'keyed' : 'retired'));
        const item = itemAt(`${root}/${top.name}`, entry, slot, role);
        this.assign({ profile: this.options.profile, area: top.name, id, cache: false, item });
      }
    }
  }

  private contains(packed: FileInfo, plain: FileInfo | undefined): boolean {
    return plain !== undefined && attempt(() => containsAll(this.options.compareFiles(packed, plain))) === true;
  }
}
