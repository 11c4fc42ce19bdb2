// The index of the packs in one part of the vault. It has their words, so it lies beside them, and never outlives one.
import { folderOf, lastSegment } from '../../model/paths.js';
import { memoize } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { listableNamesIn } from '../../system/trees.js';
import { indexLines, LineIndex } from './line-index.js';
import { type Place, Segment, WORDS } from './segment.js';
import type { Needle, TranscriptIndex } from './transcript-index.js';

/** Beside the folder that has the project folders. The dot keeps it out of every listing. */
export const indexFolderBeside = (projects: string): string => `${folderOf(projects)}/.index`;

/** Without its folder, since a `relink` moves a pack and leaves its content alone. */
export const keyOfPack = ({ path, size, mtimeMs }: Pick<FileInfo, 'path' | 'size' | 'mtimeMs'>): string =>
  `${lastSegment(path)} ${size} ${Math.floor(mtimeMs)}`;

export function segmentsIn(folder: string): Segment[] {
  const stems = listableNamesIn(folder).flatMap((name) => (name.endsWith(WORDS) ? name.slice(0, -WORDS.length) : []));
  return stems.flatMap((stem) => Segment.open(`${folder}/${stem}`) ?? []);
}

/** Looks up a transcript in a pack. Each part of the vault is read once. */
export function packedIndexes(): (file: FileInfo, pack: FileInfo) => TranscriptIndex | undefined {
  const placesIn = memoize((projects: string) => {
    const places = new Map<string, [Segment, Place]>();
    for (const segment of segmentsIn(indexFolderBeside(projects)))
      for (const place of segment.places) places.set(`${place.row[0]}/${place.row[1]}`, [segment, place]);
    return places;
  });
  return (file, pack) => {
    const found = placesIn(folderOf(folderOf(pack.path))).get(keyOfPack(pack) + file.path.slice(pack.path.length));
    return found && new PackedIndex(file, found[0], found[1]);
  };
}

class PackedIndex implements TranscriptIndex {
  constructor(
    private readonly file: FileInfo,
    private readonly segment: Segment,
    private readonly place: Place,
  ) {}

  get heads(): Uint16Array {
    return this.segment.headsAt(this.place);
  }

  entriesWith(needle: Needle): Uint8Array | undefined {
    return this.segment.entriesWith(needle, this.place);
  }

  *read(isWanted: (at: number) => boolean): Generator<[number, string]> {
    if (!this.heads.some((_, at) => isWanted(at))) return;
    const entries = attempt(() => this.segment.entriesAt(this.place));
    if (!entries) yield* this.fromPack().read(isWanted);
    else for (const [at, { text }] of entries.entries()) if (isWanted(at)) yield [at, text];
  }

  /** For when the segment's texts are damaged, or a run has just replaced it. */
  private fromPack(): LineIndex {
    const data = indexLines(this.file);
    if ('problem' in data) throw new Error(data.problem);
    return new LineIndex(this.file.path, data);
  }
}
