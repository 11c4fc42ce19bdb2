// A disk in memory, and the probes that a planner asks it through.

/** In place of a file's text. */
export const FOLDER = Symbol('an empty folder');
export const FIFO = Symbol('a FIFO');
export const LINK = Symbol('a symbolic link');
export const LOCKED = Symbol('a file or folder that cannot be read');

const parentOf = (path) => path.slice(0, path.lastIndexOf('/'));
const relate = (ahead, behind) => (ahead ? (behind ? 'same' : 'ahead') : behind ? 'behind' : 'diverged');

export function relateMessages(a, b) {
  const holds = (text, other) => [...other.replace(/\d/g, '')].every((letter) => text.includes(letter));
  return relate(holds(a, b), holds(b, a));
}

export class Disk {
  #entries = new Map();

  /** A path that is written twice keeps its first content. `sameAs` makes a hard link to another path. */
  write(path, content, mtimeMs, { dev = 1, sameAs } = {}) {
    if (this.#entries.has(path)) return;
    const kind = content === FIFO ? 'other' : content === LINK ? 'link' : 'file';
    const ino = this.#entries.get(sameAs)?.file.ino ?? this.#entries.size + 1;
    const size = typeof content === 'string' ? content.length : 0;
    this.#entries.set(path, { content, file: { path, kind, size, mtimeMs, ctimeMs: mtimeMs, ino, dev } });
  }

  link(path, other) {
    this.#entries.get(path).file.ino = this.#entries.get(other).file.ino;
  }

  touch(path, mtimeMs) {
    this.#entries.get(path).file.mtimeMs = mtimeMs;
  }

  textAt = (path) => {
    const content = this.#entries.get(path)?.content;
    return typeof content === 'string' ? content : undefined;
  };

  namesIn = (folder) => {
    const below = [...this.#entries.keys()].filter((it) => it.startsWith(`${folder}/`));
    return [...new Set(below.map((it) => it.slice(folder.length + 1).split('/')[0]))];
  };

  treeAt = (path) => {
    if (!path.startsWith('/')) return undefined;
    // What lies below a file is the content of a pack, which is no part of that file's tree.
    const isFile = this.textAt(path) !== undefined;
    const inside = [...this.#entries].filter(([it]) => it === path || (!isFile && it.startsWith(`${path}/`)));
    if (inside.length === 0) return undefined;
    const folders = new Set();
    for (const [it, { content }] of inside)
      for (let at = content === FOLDER ? it : parentOf(it); at.length >= path.length; at = parentOf(at))
        folders.add(at);
    const locked = inside.find(([it, { content }]) => content === LOCKED && !it.endsWith('.md'));
    return {
      path,
      files: inside.flatMap(([, { content, file }]) => (content === FOLDER ? [] : file)),
      folders: [...folders].sort(),
      changedAt: Math.max(...inside.map(([, { file }]) => file.mtimeMs)),
      problem: locked && `${locked[0]} cannot be listed`,
    };
  };

  /**
   * In a transcript each letter stands for a message, and each digit for a record that is none. A capital is the same
   * message with other text.
   */
  compare = (...files) => {
    const [a, b] = files.map((file) => this.textAt((file.plannedFrom ?? file).path));
    if (a === undefined || b === undefined) return { relation: 'diverged', byBytes: true };
    const byBytes = relate(a.startsWith(b), b.startsWith(a));
    if (byBytes !== 'diverged' || !files[0].path.includes('.jsonl')) return { relation: byBytes, byBytes: true };
    const relation = relateMessages(a, b);
    if (relation !== 'diverged') return { relation, byBytes: false };
    return { relation, byBytes: true, byIds: relateMessages(a.toLowerCase(), b.toLowerCase()) };
  };
}
