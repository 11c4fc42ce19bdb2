// A disk in memory, and the probes that a planner asks it through.

/** In place of a file's text. */
export const FOLDER = Symbol('an empty folder');
export const FIFO = Symbol('a FIFO');
export const LINK = Symbol('a symbolic link');
export const LOCKED = Symbol('a file or folder that cannot be read');

const parentOf = (path) => path.slice(0, path.lastIndexOf('/'));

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

  textAt = (path) => {
    const content = this.#entries.get(path)?.content;
    return typeof content === 'string' ? content : undefined;
  };

  treeAt = (path) => {
    if (!path.startsWith('/')) return undefined;
    const inside = [...this.#entries].filter(([it]) => it === path || it.startsWith(`${path}/`));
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

  /** In a transcript each letter stands for a message, and each digit for a record that is none. */
  compare = (...files) => {
    const [a, b] = files.map((file) => this.textAt((file.plannedFrom ?? file).path));
    const relate = (ahead, behind) => (ahead ? (behind ? 'same' : 'ahead') : behind ? 'behind' : 'diverged');
    if (a === undefined || b === undefined) return { relation: 'diverged', byBytes: true };
    const byBytes = relate(a.startsWith(b), b.startsWith(a));
    if (byBytes !== 'diverged' || !files[0].path.includes('.jsonl')) return { relation: byBytes, byBytes: true };
    const holds = (text, other) => [...other.replace(/\d/g, '')].every((letter) => text.includes(letter));
    const relation = relate(holds(a, b), holds(b, a));
    return { relation, byBytes: relation === 'diverged' };
  };
}
