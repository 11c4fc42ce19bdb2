import { lstatSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { maxBy } from '../model/collections.js';
import { attempt, errorCode, errorMessage, isMissing, unlessMissing } from '../model/errors.js';
import type { FileInfo, Tree } from '../model/files.js';
import type { Item, Role } from '../model/session.js';

const OPTIONAL = { throwIfNoEntry: false } as const;
const LARGEST_SMALL_FILE = 16 * 1024 * 1024;

export function statusOf(path: string): Stats | undefined {
  return unlessMissing(() => lstatSync(path, OPTIONAL));
}

function describe(path: string, stats: Stats): FileInfo {
  const kind = stats.isFile() ? 'file' : stats.isSymbolicLink() ? 'link' : 'other';
  return {
    path,
    kind,
    size: stats.size,
    mtimeMs: stats.mtimeMs,
    ctimeMs: stats.ctimeMs,
    ino: stats.ino,
    dev: stats.dev,
  };
}

export function fileAt(path: string): FileInfo | undefined {
  const stats = statusOf(path);
  return stats && describe(path, stats);
}

interface Contents {
  files: FileInfo[];
  folders: string[];
  problem: string | undefined;
}

function walk(path: string, contents: Contents, isFolder = false): Contents {
  try {
    const stats = isFolder ? undefined : lstatSync(path);
    if (stats && !stats.isDirectory()) {
      contents.files.push(describe(path, stats));
      return contents;
    }
    const entries = readdirSync(path, { withFileTypes: true });
    contents.folders.push(path);
    for (const entry of entries) walk(`${path}/${entry.name}`, contents, entry.isDirectory());
  } catch (error) {
    if (!isMissing(error)) contents.problem = `${path} cannot be listed (${errorCode(error) ?? errorMessage(error)})`;
    else if (path.includes('\uFFFD')) contents.problem = `a name in ${dirname(path)} is not UTF-8`;
  }
  return contents;
}

/** A tree that is read from the disk when it is first asked about, since most commands need few of them. */
class LazyTree implements Tree {
  #contents: Contents | undefined;

  constructor(
    readonly path: string,
    private readonly isFolder = false,
  ) {}

  private get contents(): Contents {
    return (this.#contents ??= walk(this.path, { files: [], folders: [], problem: undefined }, this.isFolder));
  }

  get files(): readonly FileInfo[] {
    return this.contents.files;
  }

  get folders(): readonly string[] {
    return this.contents.folders;
  }

  get problem(): string | undefined {
    return this.contents.problem;
  }

  get changedAt(): number {
    if (this.files.length > 0) return maxBy(this.files, (file) => file.mtimeMs);
    return attempt(() => lstatSync(this.path).mtimeMs) ?? Infinity;
  }
}

export class LazyItem extends LazyTree implements Item {
  constructor(
    path: string,
    isFolder: boolean,
    readonly slot: string,
    readonly role: Role,
  ) {
    super(path, isFolder);
  }
}

/** Never follows a link. Undefined when nothing is at the path. */
export function treeAt(path: string): Tree | undefined {
  const tree = new LazyTree(path);
  return tree.files.length + tree.folders.length > 0 || tree.problem !== undefined ? tree : undefined;
}

/** With links resolved as far as the path exists. */
export function realPathOf(path: string): string {
  const parent = dirname(path);
  return (
    attempt(() => realpathSync.native(path)) ?? (parent === path ? path : join(realPathOf(parent), basename(path)))
  );
}

/** The file system that a path is on, or would be made on. */
export function deviceOf(path: string): number {
  return attempt(() => statSync(path).dev) ?? (path === '/' ? -1 : deviceOf(dirname(path)));
}

/** Undefined when the file is missing. Throws for a FIFO, which would never answer, and for a huge file. */
export function readSmallFile(path: string): Buffer | undefined {
  const stats = unlessMissing(() => statSync(path, OPTIONAL));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
  if (stats.size > LARGEST_SMALL_FILE) throw new Error(`${path} is larger than 16 MiB`);
  return readFileSync(path);
}
