// The slots that only the vault has. It touches no disk, so that actions and the planner may import it.
import { JSON_LINES, lenderOf, pointerOf } from '../../agents/names.js';
import type { FileInfo } from '../../model/files.js';
import { UUID } from '../../model/ids.js';
import { lastSegment, PACK_SUFFIX } from '../../model/paths.js';
import type { Role } from '../../model/session.js';
import { IN_PROJECT, PROJECTS } from '../../model/slots.js';

/** Says which profile a part of the vault belongs to. */
export const LABEL_FILE = 'profile.json';
export const NOTES = 'archived';
export const VERSIONS = 'versions';

/** For a slot that only the vault has. A hook may keep a session's file in a folder of one of these names, so the name counts too. */
export function roleInVault(slot: string): Role | undefined {
  if (isNoteSlot(slot)) return 'note';
  if (pointerIn(slot) !== slot) return 'borrowed';
  return isVersionSlot(slot) ? 'version' : undefined;
}

export const isNoteSlot = (slot: string): boolean => /^archived\/[^./]+(?:\.pack)?\.json$/.test(slot);

/** The note that says that a session in the vault is archived, not a safety copy. */
export const archiveNoteSlot = (id: string): string => `${NOTES}/${id}.json`;

export const packName = (id: string): string => id + PACK_SUFFIX;
export const packSlot = (id: string): string => IN_PROJECT + packName(id);
/** The note that says what a session's pack holds. */
export const packNoteSlot = (id: string): string => `${NOTES}/${id}.pack.json`;
/** A pack has a profile's layout, so that stock tools can unpack it into one. */
export const nameInPack = (slot: string, folder: string): string =>
  slot.startsWith(IN_PROJECT) ? `${PROJECTS}/${folder}/${slot.slice(IN_PROJECT.length)}` : slot;

/** Where the vault keeps a tool result that a fork points to. */
export const borrowedSlot = (forkId: string, pointer: string): string =>
  `borrowed/${forkId}.${lenderOf(pointer)}.${lastSegment(pointer)}`;
export const isBorrowedSlotOf = (slot: string, forkId: string): boolean =>
  new RegExp(`^borrowed/${forkId}\\.${UUID}\\.[\\w-][\\w.-]*$`).test(slot);
/** In a profile, a borrowed file lies in the folder of the session that lends it. */
export const slotInProfile = (slot: string): string => (pointerIn(slot) === slot ? slot : IN_PROJECT + pointerIn(slot));
/** The inverse of `borrowedSlot`. */
export const pointerIn = (slot: string): string =>
  slot.replace(/^borrowed\/[^.]+\.([^.]+)\.(.*)/s, (_, lender: string, name: string) => pointerOf(lender, name));

/** True of the three kinds of slot below. */
export const isVersionSlot = (slot: string): boolean => /^versions\/[^./]+\.(?:-?\d+\.|loss-|older-)/.test(slot);

/** Where the vault keeps a file that has diverged from its safety copy. */
export function versionSlot(id: string, { slot, file }: { slot: string; file: FileInfo }): string {
  const name = lastSegment(slot).replace(id, '').slice(-80);
  return `versions/${id}.${(file.plannedFrom ?? file).ino}.${name.replace(/^\./, '') || 'file'}`;
}

/** Whether `versionSlot` gave this for the session's own transcript, and not for a side file. */
export const isTranscriptVersion = (slot: string, id: string): boolean =>
  /^\d+\.(?:.*-\.)?jsonl(?:\.zst)?$/.test(slot.replace(`${VERSIONS}/${id}.`, ''));

/** Where the vault notes that the owner knows of an overwritten transcript. */
export const acceptedLossSlot = (id: string, { ino, size }: Pick<FileInfo, 'ino' | 'size'>): string =>
  `versions/${id}.loss-${ino}-${size}.json`;

export const isAcceptedLossSlot = (slot: string): boolean => /^versions\/[^./]+\.loss-/.test(slot);

/** Where the vault sets aside the `file` that was in `slot`, once its text has been changed in the profile. */
export const olderTextSlot = (id: string, slot: string, file: FileInfo): string =>
  `versions/${id}.older-${file.ino}/${slot.slice(IN_PROJECT.length)}`;

const OLDER_TEXT = /^versions\/[^/]+\.older-[^/]+\//;
export const isOlderTextSlot = (slot: string): boolean => OLDER_TEXT.test(slot);
/** The inverse of `olderTextSlot`. */
export const slotOfOlderText = (slot: string): string => slot.replace(OLDER_TEXT, IN_PROJECT);

export const FURTHER_COPIES = 'copies';
/** Where the vault keeps an imported copy with other work. In a bundle it may be a plain transcript. */
export const furtherCopySlot = (id: string, folder: string, number: number, isPack: boolean): string =>
  `${FURTHER_COPIES}/${folder}/${id}.${number}${isPack ? PACK_SUFFIX : JSON_LINES}`;
export const isFurtherCopySlot = (slot: string): boolean => /^copies\/[^/]+\/[^/]+$/.test(slot);
