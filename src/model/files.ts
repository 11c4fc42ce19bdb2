import { sumBy } from './collections.js';

/** An inode's number. One above 2^53, as overlayfs and network disks give, is in digits, since a `number` would round it. */
export type Inode = number | string;

export interface FileInfo {
  path: string;
  /** A symbolic link is never followed. `other` is a FIFO, a socket or a device. */
  kind: 'file' | 'link' | 'other';
  size: number;
  mtimeMs: number;
  ctimeMs: number;
  ino: Inode;
  dev: number;
  /** Set on a file that only the plan has made so far: the real file that has its bytes. */
  plannedFrom?: FileInfo;
}

/** A file, or a folder with all that is in it. */
export interface Tree {
  readonly path: string;
  readonly files: readonly FileInfo[];
  /** The tree's folders, parents first. Empty when it is one file. */
  readonly folders: readonly string[];
  /** The newest mtime of a file in it; for a folder without files, its own. */
  readonly changedAt: number;
  /** Why a part of it could not be listed. */
  readonly problem: string | undefined;
}

/** How one file stands to another: `ahead` contains all of the other and more, `behind` is the reverse. */
export interface Comparison {
  relation: 'same' | 'ahead' | 'behind' | 'diverged';
  /** False when the containment is only of messages, so that the lesser file has bytes of its own. */
  byBytes: boolean;
  /** For transcripts that have diverged: how they stand by message ids alone, whatever the messages say. */
  byIds?: Comparison['relation'];
}

export function containsAll({ relation }: Comparison): boolean {
  return relation === 'same' || relation === 'ahead';
}

/** Whether the first transcript has every message of the second, some with other text. */
export function isRewrite({ byIds }: Comparison): boolean {
  return byIds === 'same' || byIds === 'ahead';
}

export function treeBytes(tree: Tree): number {
  return sumBy(tree.files, (file) => file.size);
}

export function fileTree(file: FileInfo): Tree {
  return { path: file.path, files: [file], folders: [], changedAt: file.mtimeMs, problem: undefined };
}

export function isSameInode(a: FileInfo, b: FileInfo): boolean {
  return a.ino === b.ino && a.dev === b.dev;
}

/** Changes when a file of the tree is added, removed, replaced or written to, but not when the tree is renamed. */
export function stampOf({ files }: Pick<Tree, 'files'>): string {
  let mix = 0n;
  for (const file of files) mix += BigInt(Math.round(file.mtimeMs * 1000)) + BigInt(file.ino);
  return [files.length, sumBy(files, (file) => file.size), mix.toString(36)].join('-');
}

/** A file, or its first lines, that lies before the damage in a pack. */
export interface SavedFile {
  /** Its path in the archive. */
  name: string;
  /** Where its bytes start in the tar stream. */
  offset: number;
  size: number;
  /** The SHA-256 of those bytes. */
  digest: string;
  isWhole: boolean;
}

export interface PackRemains {
  /** In the order of the archive, so the transcript comes first. */
  files: SavedFile[];
  /** False when nothing tells where the damage starts, so that some of the bytes may be wrong. */
  isCertain: boolean;
}
