// Whether a project's folder is still there. Only firm evidence says `deleted`, since rules remove on it.
import { lstatSync, readdirSync, readlinkSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { memoize } from '../model/collections.js';
import { attempt, isMissing } from '../model/errors.js';
import { isWithin } from '../model/paths.js';
import type { DirectoryState } from '../model/session.js';
import { encodeProject, isForeignName, repositoryOfWorktree } from './layout.js';
import type { Mounts } from './mounts.js';
import { readSmallFile, realPathOf } from './trees.js';

const DISK = /^(?:\/Volumes\/[^/]+|\/(?:run\/)?media\/[^/]+(?:\/[^/]+)?|\/mnt\/[^/]+|\/net\/[^/]+)/;
const HOME = /^\/(?:home|Users)\/[^/]+|^\/root(?=\/|$)/;
const CONTAINER = /^\/workspaces?(?:\/|$)/;
/** Images keep their project directly in one of these, which the host has too. */
const SYSTEM_FOLDER = /^\/(?:opt|srv|var|usr(?:\/local)?(?:\/src)?)?$/;
/** A mount point in such a folder is often removed along with the mount. */
const MOUNT_FOLDER = /^(?:mnt|media|mounts?|volumes?|gvfs|CloudStorage)$/i;
const MOST_LINKS = 40;

export interface Directory {
  /** In NFC, with links resolved. */
  project: string;
  state: DirectoryState;
  /** For a folder whose nearest parent is empty: when that parent last changed. */
  emptiedAt?: number;
}

export interface Link {
  path: string;
  target: string;
}

const rootOf = (cwd: string): string => repositoryOfWorktree(cwd).replace(/(?<=.)\/+$/, '');

export class Directories {
  private readonly homes: string[];

  constructor(
    home: string,
    private readonly mounts: Mounts,
  ) {
    this.homes = [home, realPathOf(home)];
  }

  /** A link counts while its target is away, or unplugging a disk would void the rules that name it. */
  readonly resolveProject = memoize((path: string): string => {
    if (!path.startsWith('/')) return path.normalize('NFC');
    const { end, mayTouch } = this.follow(path);
    return (mayTouch ? realPathOf(end) : end).normalize('NFC');
  });

  readonly projectOf = (cwd: string): string => this.resolveProject(rootOf(cwd));

  readonly examine = memoize((cwd: string): Directory => ({
    project: this.projectOf(cwd),
    ...this.stateOf(rootOf(cwd)),
  }));

  /**
   * Deleting a project changes its parent. An empty parent that has not changed since the session was at work
   * never held the project: it is a mount point.
   */
  stateFor({ state, emptiedAt }: Directory, lastActive: number): DirectoryState {
    return emptiedAt !== undefined && emptiedAt < lastActive ? 'unreachable' : state;
  }

  /** The folders that have that name under `projects/`, and the disks out of reach that may hold one. */
  readonly foldersNamed = memoize((name: string): string[] => this.namedBelow('', name));

  private namedBelow(parent: string, name: string): string[] {
    if (!this.mayTouch(parent) || encodeProject(parent) === name) return [parent];
    return (attempt(() => readdirSync(`${parent}/`)) ?? [])
      .map((entry) => `${parent}/${entry}`)
      .flatMap((path) => (`${name}-`.startsWith(`${encodeProject(path)}-`) ? this.namedBelow(path, name) : []));
  }

  /** The links directly in a folder, all in the form of `resolveProject`. */
  linksIn(folder: string): Link[] {
    const entries = this.mayTouch(folder) ? attempt(() => readdirSync(folder, { withFileTypes: true })) : undefined;
    return (entries ?? [])
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => ({
        path: join(this.resolveProject(folder), name.normalize('NFC')),
        target: this.resolveProject(join(folder, name)),
      }));
  }

  readonly mayTouch = (path: string): boolean => this.follow(path).mayTouch;

  /** Follows links by hand, so that none leads a call onto a disk that does not answer. */
  private readonly follow = memoize((path: string): { end: string; mayTouch: boolean } => {
    let reached = '/';
    const rest = path.split('/');
    for (let links = 0, name = rest.shift(); name !== undefined; name = rest.shift()) {
      const next = join(reached, name);
      if (this.mounts.isAway(next)) return { end: resolve(next, ...rest), mayTouch: false };
      const target = this.linkAt(next);
      if (target === undefined) reached = next;
      else if (++links > MOST_LINKS) return { end: path, mayTouch: false };
      else {
        rest.unshift(...resolve(reached, target).split('/'));
        reached = '/';
      }
    }
    return { end: reached, mayTouch: true };
  });

  private readonly linkAt = memoize((path: string): string | undefined =>
    attempt(() => (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined)),
  );

  private stateOf(path: string): Omit<Directory, 'project'> {
    if (!path.startsWith('/') || path.startsWith('//')) return { state: 'foreign' };
    if (!this.mayTouch(path)) return { state: 'unreachable' };
    try {
      const spellings = [path, path.normalize('NFC'), path.normalize('NFD')];
      if (spellings.some((spelling) => statSync(spelling, { throwIfNoEntry: false }))) return { state: 'present' };
    } catch (error) {
      if (!isMissing(error)) return { state: 'unreachable' };
    }
    return this.whyMissing(path);
  }

  private whyMissing(path: string): Omit<Directory, 'project'> {
    let parent = path;
    while (!attempt(() => lstatSync(parent))) parent = dirname(parent);
    const names = attempt(() => readdirSync(parent));
    // A dangling link points at a disk that is away as often as at something deleted.
    if (!names)
      return { state: this.linkAt(parent) === undefined && statSync(parent).isFile() ? 'deleted' : 'unreachable' };

    if (!this.homes.some((home) => isWithin(path, home))) {
      if (DISK.test(path) && !this.isOnMountedDisk(parent)) return { state: 'unreachable' };
      if (HOME.test(path) || CONTAINER.test(path) || SYSTEM_FOLDER.test(parent)) return { state: 'foreign' };
    }
    if (MOUNT_FOLDER.test(basename(parent))) return { state: 'unreachable' };
    // The Finder leaves its file in an empty mount point too.
    if (!names.every(isForeignName)) return { state: 'deleted' };
    // Nobody's last act in a folder is to delete a project that lay levels below it.
    if (parent !== dirname(path) || parent.split('/').some((name) => MOUNT_FOLDER.test(name)))
      return { state: 'unreachable' };
    return { state: 'deleted', emptiedAt: statSync(parent).mtimeMs };
  }

  private isOnMountedDisk(path: string): boolean {
    return DISK.test(path) && (this.mounts.isMountPoint(path) || this.isOnMountedDisk(dirname(path)));
  }
}

/** The git repository that a folder is in. For a linked worktree, the main one. */
export function repositoryAbove(folder: string): string | undefined {
  const git = attempt(() => statSync(`${folder}/.git`));
  if (!git) return folder === '/' ? undefined : repositoryAbove(dirname(folder));
  const link = git.isFile() ? attempt(() => readSmallFile(`${folder}/.git`))?.toString() : undefined;
  const main = /^gitdir: (.+)\/\.git\/worktrees\/[^/]+$/.exec(link?.trim() ?? '')?.[1];
  return main === undefined ? folder : resolve(folder, main);
}
