// A pack from another machine. Its seal shows that it is whole, not that it is honest, so its index is checked too.
import { isPlanSlot } from '../../agents/names.js';
import type { Naming } from '../../agents/naming.js';
import { factsFrom } from '../../agents/reading.js';
import { sumBy } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { folderOf, isWithin } from '../../model/paths.js';
import type { Item } from '../../model/session.js';
import { fitsSchema } from '../../model/stored/validators.js';
import { FRAME } from '../../system/packs/brotli.js';
import type { PackEntry } from '../../system/packs/entries.js';
import { openPack } from '../../system/packs/open-pack.js';
import { type Resealed, resealed } from '../../system/packs/reseal.js';
import { contentsOfPack, type PackedSession, type SessionContents } from './pack-notes.js';
import { itemsOfPack } from './packed-copy.js';
import { nameInPack } from './slots.js';

/** Real sessions shrink 5 to 50 times. */
const UNPACKED = { free: 256 * 1024 * 1024, times: 1000 };
const PACKED_ROLES: readonly string[] = ['transcript', 'side', 'keyed', 'retired'];

export interface CheckedPack {
  /** Those that may be taken, the transcript first. */
  items: Item[];
  /** Set when the pack has more. */
  keeps: string[] | undefined;
  /** The slots of the items that may not be taken, and of links. */
  refused: string[];
}

/** A text says why none of it can be taken. */
export function checkPack(file: FileInfo, id: string, naming: Naming): CheckedPack | string {
  const contents = contentsOfPack(file.path);
  if (!contents || !hasSoundFacts(contents.about)) return 'its pack is damaged';
  const { entries, about } = contents;
  const { frames } = openPack(file.path).index;
  const fitsStream = ({ offset, size }: PackEntry): boolean =>
    size >= 0 && offset >= 0 && offset + size <= frames.length * FRAME;
  const hasFrames = frames.every((it) => Number.isSafeInteger(it) && it > 0) && sumBy(frames, (it) => it) < file.size;
  if (!hasFrames || !entries.every(({ kind, ...rest }) => kind !== 'file' || fitsStream({ kind, ...rest })))
    return 'its pack is damaged';
  const unpacked = Math.max(
    frames.length * FRAME,
    sumBy(entries, ({ size }) => size),
  );
  if (unpacked > UNPACKED.free + UNPACKED.times * file.size)
    return `its pack would unpack to more than ${UNPACKED.times} times its size`;

  const [first] = about.items;
  const folder = first?.name.split('/')[1] ?? '';
  const isAllowed = ({ name, slot, role }: PackedSession['items'][number]): boolean =>
    PACKED_ROLES.includes(role) &&
    name === nameInPack(slot, folder) &&
    naming.isPortable?.(slot, id) === true &&
    !isPlanSlot(slot) &&
    entries.some((entry) => entry.name === name && entry.kind !== 'link');
  const keeps = about.items.filter(isAllowed).map(({ name }) => name);
  const kept = keeping(contents, keeps);
  const items = itemsOfPack(file, { ...contents, ...kept });
  const [transcript] = items;
  if (!first || keeps[0] !== first.name || first.role !== 'transcript' || transcript?.folders.length !== 0)
    return 'its pack names files that are not its own';
  if (!naming.isTranscriptOf(first.name.slice(first.name.lastIndexOf('/') + 1), id))
    return 'its pack names files that are not its own';
  const folders = new Set(kept.entries.flatMap(({ name, kind }) => (kind === 'folder' ? name : [])));
  if (kept.entries.some(({ name }) => !keeps.includes(name) && !folders.has(folderOf(name))))
    return 'its pack has a file below a link, or in no folder';
  const refused = [
    ...about.items.flatMap(({ name, slot }) => (keeps.includes(name) ? [] : slot)),
    ...entries.flatMap(({ name, kind }) => (kind === 'link' && keeps.some((it) => isWithin(name, it)) ? name : [])),
  ];
  const isWhole = kept.entries.length === entries.length && keeps.length === about.items.length;
  return { items, keeps: isWhole ? undefined : keeps, refused };
}

/** Every later scan goes by these, and a slug becomes part of a path. */
function hasSoundFacts({ reading }: PackedSession): boolean {
  const facts = attempt(() => factsFrom(reading, 0));
  if (!facts || !fitsSchema('facts', facts)) return false;
  return !Number.isNaN(new Date(facts.lastActive).getTime()) && !facts.slugs?.some((slug) => slug.includes('/'));
}

function keeping({ entries, about }: SessionContents, keeps: readonly string[]): Omit<SessionContents, 'seal'> {
  return {
    entries: entries.filter(({ name, kind }) => kind !== 'link' && keeps.some((item) => isWithin(name, item))),
    about: { ...about, items: about.items.filter(({ name }) => keeps.includes(name)) },
  };
}

/** The bytes of a pack whose index has only those items, and no link. */
export function packKeeping(path: string, keeps: readonly string[]): Resealed {
  const contents = contentsOfPack(path);
  if (!contents) throw new Error(`${path} is damaged`);
  return resealed(openPack(path), keeping(contents, keeps));
}
