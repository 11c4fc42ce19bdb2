// What a search reads of a transcript, whichever agent wrote it.

/**
 * - `prompt`: what the person typed
 * - `said`: all other speech, such as a reply, a plan, a title or another agent's message
 * - `edit`: the path of a file that a tool wrote to
 * - `command`: a shell command that was run
 */
export const ENTRY_KINDS = ['prompt', 'said', 'edit', 'command'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

export interface Entry {
  kind: EntryKind;
  text: string;
}

/** Where an entry is: its line in the file, in bytes, and its place among the entries of that line. */
export type Spot = [start: number, length: number, nth: number];

export type Span = [start: number, end: number];

/** Pieces of a conversation around the words that were found, on one line and with credentials masked. */
export interface Excerpt {
  text: string;
  /** Where those words are in `text`, in order. */
  marks: Span[];
}
