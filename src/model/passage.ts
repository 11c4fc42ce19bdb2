/** The words around a match of `--grep`, on one line and with credentials masked. */
export interface Passage {
  text: string;
  /** Where the match is in `text`, so that a narrow table can keep it in view. It may run past the end. */
  match: { start: number; length: number };
}
