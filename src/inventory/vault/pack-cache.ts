// What the packs' notes say, in one file of the cache for each folder, so that a scan reads only the notes that are new.
import type { FileInfo } from '../../model/files.js';
import { folderOf, lastSegment } from '../../model/paths.js';
import { Cache, versionOf } from '../../system/cache.js';
import { type PackNote, readPackNote } from './pack-notes.js';

/** An entry counts only while the note is the very file that was read, unchanged. */
type Entry = [noteVersion: string, note: Omit<PackNote, 'sha256'>];

export const packCacheIn = (cacheDir: string): Cache<Entry> => new Cache(`${cacheDir}/packs`);

export class PackNotes {
  private readonly cache: Cache<Entry>;

  constructor(cacheDir: string) {
    this.cache = packCacheIn(cacheDir);
  }

  /** Undefined when the note is damaged. */
  read(note: FileInfo, pack: string): Entry[1] | undefined {
    const [folder, name, version] = [folderOf(pack), lastSegment(pack), versionOf(note)];
    const cached = this.cache.get(folder, name);
    if (cached?.[0] === version) return cached[1];
    const read = readPackNote(note.path);
    if (read)
      this.cache.set(folder, name, [
        version,
        { size: read.size, seal: read.seal, about: read.about, entries: read.entries },
      ]);
    return read;
  }

  /** After a scan that `isWhole`, the cache has no title of a pack that is gone. */
  save(isWhole: boolean): void {
    this.cache.save();
    if (isWhole) this.cache.dropUnusedGroups();
  }
}
