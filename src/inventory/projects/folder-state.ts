// Whether a project's folder is still there. Only firm evidence says `deleted`, since rules remove on it.
import { lstatSync, readdirSync, readlinkSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { memoize } from '../../model/collections.js';
import { attempt, isMissing } from '../../model/errors.js';
import { isWithin } from '../../model/paths.js';
import type { DirectoryState } from '../../model/session.js';
import type { Link } from '../../model/stored/saved-state.js';
import type { Mounts } from '../../system/mounts.js';
import { listableNamesIn, realPathOf } from '../../system/trees.js';
import { projectFolderFor } from '../../agents/names.js';
import { isForeignName } from '../../model/foreign-names.js';

const DISK = /^(?:\/Volumes\/[^/]+|\/(?:run\/)?media\/[^/]+(?:\/[^/]+)?|\/mnt\/[^/]+|\/net\/[^/]+)/;
const HOME = /^\/(?:home|Users)\/[^/]+|^\/root(?=\/|$)/;
const CONTAINER = /^\/workspaces?(?:\/|$)/;
/** Images keep their project directly in one of these, which the host has too. */
const SYSTEM_FOLDER = /^\/(?:opt|srv|var|usr(?:\/local)?(?:\/src)?)?$/;
/** A mount point in such a folder is often removed along with the mount. */
const MOUNT_FOLDER = /^(?:mnt|media|mounts?|volumes?|gvfs|CloudStorage)$/i;
const MOST_LINKS = 40;

export interface Directory {
  state: DirectoryState;
  /** For a folder whose nearest parent is empty: when that parent last changed. */
  emptiedAt?: number;
}

export class Directories {
  private readonly homes: string[];

  constructor(
    readonly home: string,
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

  readonly examine = memoize((path: string): Directory => this.stateOf(path.replace(/(?<=.)\/+$/, '')));

  readonly isPresent = (path: string): boolean => this.examine(path).state === 'present';

  isHome(path: string): boolean {
    return this.homes.includes(path) || HOME.exec(path)?.[0] === path;
  }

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
    if (!this.mayTouch(parent) || projectFolderFor(parent) === name) return [parent];
    return listableNamesIn(`${parent}/`)
      .map((entry) => `${parent}/${entry}`)
      .flatMap((path) => (`${name}-`.startsWith(`${projectFolderFor(path)}-`) ? this.namedBelow(path, name) : []));
  }

  /** The links directly in a folder, and the folder itself if the way to it leads through one. */
  linksAt(folder: string): Link[] {
    const entries = this.mayTouch(folder) ? attempt(() => readdirSync(folder, { withFileTypes: true })) : undefined;
    const inside = (entries ?? []).filter((entry) => entry.isSymbolicLink()).map(({ name }) => join(folder, name));
    return [folder, ...inside]
      .map((path) => ({ path: path.normalize('NFC'), target: this.resolveProject(path) }))
      .filter(({ path, target }) => path !== target);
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

  private stateOf(path: string): Directory {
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

  private whyMissing(path: string): Directory {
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
    // An empty folder several levels above the project is likelier a mount point than what a deletion left.
    if (parent !== dirname(path) || parent.split('/').some((name) => MOUNT_FOLDER.test(name)))
      return { state: 'unreachable' };
    return { state: 'deleted', emptiedAt: statSync(parent).mtimeMs };
  }

  private isOnMountedDisk(path: string): boolean {
    return DISK.test(path) && (this.mounts.isMountPoint(path) || this.isOnMountedDisk(dirname(path)));
  }
}
