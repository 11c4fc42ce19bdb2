// What a search knows of one transcript before it reads any text.
import { type Entry, ENTRY_KINDS, type EntryKind } from '../../model/search.js';

/** Text that a search looks for. */
export interface Needle {
  /** Folded. */
  text: string;
  startsWord: boolean;
  /** Otherwise it is sought in edits and commands. */
  isSpeech: boolean;
}

export interface TranscriptIndex {
  /** The kind and the length of each entry. */
  readonly heads: Uint16Array;
  /** A 1 for each entry that may have the needle. Undefined when none has it. */
  entriesWith(needle: Needle): Uint8Array | undefined;
  /** The texts of the wanted entries, in order. It asks about each entry when it gets there. */
  read(isWanted: (at: number) => boolean): Iterable<[at: number, text: string]>;
}

export const NO_ENTRIES: TranscriptIndex = { heads: new Uint16Array(), entriesWith: () => undefined, read: () => [] };

const KIND_BITS = 2;
const LONGEST = 0xffff >> KIND_BITS;

export const headOf = ({ kind, text }: Entry): number =>
  (Math.min(text.length, LONGEST) << KIND_BITS) | ENTRY_KINDS.indexOf(kind);
export const kindOf = (head = 0): EntryKind => ENTRY_KINDS[head & ((1 << KIND_BITS) - 1)] ?? 'said';
export const lengthOf = (head = 0): number => head >> KIND_BITS;
export const isSpeech = (kind: EntryKind): boolean => kind === 'prompt' || kind === 'said';
