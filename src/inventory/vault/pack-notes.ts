// A pack's note repeats what the pack says about itself, with its size and SHA-256, so that a scan opens no pack.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isRecord } from '../../model/collections.js';
import { attempt, Refusal } from '../../model/errors.js';
import type { Role } from '../../model/session.js';
import { PACK_FORMAT, parseRecord, recordText, refuseNewerFormat } from '../../model/stored/records.js';
import type { PackFault } from '../../model/stored/scrub.js';
import { withRegularFile } from '../../system/open-files.js';
import { isContainedName, isEntryList, type PackContents } from '../../system/packs/entries.js';
import { openPack } from '../../system/packs/open-pack.js';
import { DamagedPack } from '../../system/packs/trailer.js';
import type { Reading } from '../../agents/reading.js';

/** The `about` of a session's pack. */
export interface PackedSession {
  /** The transcript's comes first. */
  items: { name: string; slot: string; role: Role }[];
  reading: Reading;
}

export interface SessionContents extends PackContents {
  about: PackedSession;
}

export interface PackNote extends SessionContents {
  size: number;
  sha256: string;
}

/** Reads the whole pack, and throws if it is damaged. */
export function noteTextFor(path: string): string {
  const pack = openPack(path);
  const { seal, about, entries } = pack.index;
  const note = { format: PACK_FORMAT, size: pack.stats.size, sha256: pack.verify(), seal, about, entries };
  return recordText({ ...note, checksum: checksumOf(note) });
}

/** Rules judge by the note and a restore takes its names, so one wrong digit must not pass. */
function checksumOf(note: Record<string, unknown>): string {
  const text = JSON.stringify({ ...note, checksum: undefined });
  return createHash('sha256').update(text).digest('hex');
}

/** Undefined when the note is missing or damaged. */
export function readPackNote(path: string): PackNote | undefined {
  const note = attempt(() => parseRecord(withRegularFile(path, (fd) => readFileSync(fd, 'utf8'))));
  if (!note || note.checksum !== checksumOf(note)) return undefined;
  refuseNewerFormat(note, path);
  return isSessionContents(note) && typeof note.size === 'number' && typeof note.sha256 === 'string'
    ? { ...note, size: note.size, sha256: note.sha256 }
    : undefined;
}

/** From the pack's own index. Only the seal vouches for that, so it reads the whole pack. Undefined when it is damaged. */
export function contentsOfPack(path: string): SessionContents | undefined {
  try {
    const pack = openPack(path);
    pack.verify();
    return isSessionContents(pack.index) ? pack.index : undefined;
  } catch (error) {
    // A newer format is no damage, and still stops the run.
    if (error instanceof Refusal) throw error;
    return undefined;
  }
}

export type PackCondition = 'whole' | 'note-lost' | PackFault;

/** Reads every byte of the pack. */
export function conditionOfPack({ pack, note }: { pack: string; note: string }): PackCondition {
  let text: string;
  try {
    text = noteTextFor(pack);
  } catch (error) {
    return error instanceof DamagedPack ? 'damaged' : 'unreadable';
  }
  const noted = readPackNote(note);
  if (!noted) return 'note-lost';
  return `${JSON.stringify(noted)}\n` === text ? 'whole' : 'note-differs';
}

function isSessionContents(value: unknown): value is SessionContents & Record<string, unknown> {
  if (!isRecord(value) || !isEntryList(value.entries) || !isRecord(value.about)) return false;
  const { items, reading } = value.about;
  const names = new Set<unknown>(value.entries.map(({ name }) => name));
  const isItem = (item: unknown): boolean => isRecord(item) && names.has(item.name) && isContainedName(item.slot);
  const hasItems = Array.isArray(items) && items.length > 0 && items.every(isItem);
  return hasItems && isRecord(reading) && typeof value.seal === 'string' && /^[0-9a-f]{64}$/.test(value.seal);
}
