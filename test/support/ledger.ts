// What the test's client wrote, and for which sessions. A file is known by its first line, so it is recognised under
// any name and after any append, and a name alone makes nothing the client's.

const firstLineOf = (text) => text.slice(0, text.indexOf('\n') + 1 || undefined);

export class Ledger {
  #entries = new Map();

  /** `role` is `transcript`, `side file`, `temp file` or `cache`. Each session that shares a file enters it. */
  enter(text, role, id) {
    const line = firstLineOf(Buffer.from(text).toString('latin1'));
    const entry = this.#entries.get(line) ?? { role, ids: new Set() };
    if (id !== undefined) entry.ids.add(id);
    this.#entries.set(line, entry);
  }

  /** `{ role, ids }` for a file's latin1 text, or undefined if the client did not write it. */
  find(text) {
    return text === undefined ? undefined : this.#entries.get(firstLineOf(text));
  }
}
