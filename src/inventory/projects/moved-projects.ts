// Guesses where a missing project went. A guess protects its sessions and is offered for `relink`; it never moves one.
import { statSync } from 'node:fs';
import { groupBy, memoize, once, unique } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { folderOf, isWithin, lastSegment } from '../../model/paths.js';
import { checkoutAbove, isCheckout } from '../../system/git.js';
import { listableEntriesIn } from '../../system/trees.js';
import type { Directories } from './folder-state.js';

export interface Clues {
  /** The projects that have sessions, living or not. */
  projects: () => readonly string[];
  /** Some files that sessions in the folder worked on, as paths from it. */
  filesWorkedOn: (folder: string) => readonly string[];
  /** By path: what earlier runs noted with `identitiesOf`. */
  identities: Readonly<Record<string, string>>;
}

/** It survives a rename. The inode alone would not do, since the next new folder often gets a deleted one's. */
function identityOf(folder: string): string | undefined {
  const stats = attempt(() => statSync(folder, { bigint: true }));
  return stats?.birthtimeNs ? `${stats.ino}:${stats.birthtimeNs}` : undefined;
}

export class MovedProjects {
  private readonly identityOf = memoize(identityOf);

  constructor(
    private readonly directories: Directories,
    private readonly clues: Clues,
  ) {}

  /** Where a missing project may be now, by itself or with a folder around it. */
  readonly guessesFor = memoize((project: string): string[] => {
    const moved = this.missingAround(project).flatMap((folder) =>
      this.placesOf(folder).map((place) => place + project.slice(folder.length)),
    );
    const guesses = unique(moved.filter(this.directories.isPresent));
    const same = guesses.filter((guess) => this.isSameFolder(project, guess));
    return same.length > 0 ? same : guesses;
  });

  /** Folders come and go inside a repository, with a refactoring or a branch. A repository of dotfiles does not count. */
  readonly layInRepository = memoize((project: string): boolean => {
    const missing = this.missingAround(project);
    const checkout = checkoutAbove(this.directories.resolveProject(folderOf(missing.at(-1) ?? project)));
    if (checkout !== undefined && !this.holdsHome(checkout)) return true;
    return missing.slice(1).flatMap(this.placesOf).some(isCheckout);
  });

  /** For a project of another system: the projects here, and the folders in or at `named`, that have its last name. */
  namesakesOf(foreign: string, named: readonly string[]): string[] {
    const name = /([^/\\]+)[/\\]*$/.exec(foreign)?.[1];
    const folders = [...named, ...named.flatMap(this.foldersIn), ...this.livingProjects()];
    const namesakes = folders.filter((folder) => lastSegment(folder) === name && this.directories.isPresent(folder));
    return unique(namesakes.map(this.directories.resolveProject));
  }

  /** Of the projects and the folders around them, for later runs. One that is missing keeps what was noted. */
  identitiesOf(projects: readonly string[]): Record<string, string> {
    const upFrom = (folder: string): string[] =>
      folder.startsWith('/') && !this.holdsHome(folder) ? [folder, ...upFrom(folderOf(folder))] : [];
    const entries = unique(projects.flatMap(upFrom)).flatMap((folder) => {
      const identity = this.directories.isPresent(folder) ? this.identityOf(folder) : this.clues.identities[folder];
      return identity === undefined ? [] : [[folder, identity] as const];
    });
    return Object.fromEntries(entries);
  }

  /** The folders nearby that are the same one; else those with its name, or with the files that were worked on. */
  private readonly placesOf = memoize((missing: string): readonly string[] => {
    const parent = folderOf(missing);
    const { home } = this.directories;
    const uncles = isWithin(folderOf(parent), home) ? this.childrenOf(folderOf(parent)) : [];
    const parents = unique([parent, home, ...uncles, ...this.childrenOf(parent), ...this.parentsOfProjects()]);
    const identity = this.clues.identities[missing];
    const same = identity === undefined ? [] : parents.flatMap((it) => this.byIdentityIn(it).get(identity) ?? []);
    if (same.length > 0) return same;

    const name = lastSegment(missing);
    const namesakes = parents.flatMap((it) => (this.entriesOf(it).get(name) ? pathIn(it, name) : []));
    if (namesakes.length === 1) return namesakes;
    const files = this.clues.filesWorkedOn(missing).map((file) => file.split('/'));
    const hasMost = (folder: string): boolean =>
      files.filter((file) => this.has(folder, file)).length > files.length / 2;
    const candidates = unique([...namesakes, ...this.childrenOf(parent), ...this.livingProjects()]);
    const alike = files.length < 2 ? [] : candidates.filter(hasMost);
    return alike.length > 0 ? alike : namesakes;
  });

  /** The folder, and each one above it that is missing too. */
  private missingAround(folder: string): string[] {
    return folder === '/' || this.directories.isPresent(folder)
      ? []
      : [folder, ...this.missingAround(folderOf(folder))];
  }

  private readonly livingProjects = once(() => unique(this.clues.projects()).filter(this.directories.isPresent));
  private readonly parentsOfProjects = once(() => unique(this.livingProjects().map(folderOf)));

  /** By name: whether the entry is a folder. */
  private readonly entriesOf = memoize((folder: string): ReadonlyMap<string, boolean> => {
    const entries = this.directories.mayTouch(folder) ? listableEntriesIn(folder) : [];
    return new Map(entries.map((entry) => [entry.name.normalize('NFC'), entry.isDirectory()]));
  });

  private readonly foldersIn = memoize((folder: string): string[] =>
    [...this.entriesOf(folder)].flatMap(([name, isFolder]) => (isFolder ? pathIn(folder, name) : [])),
  );

  private readonly childrenOf = memoize((folder: string): string[] =>
    this.foldersIn(folder).filter((path) => !lastSegment(path).startsWith('.')),
  );

  private readonly byIdentityIn = memoize((folder: string) =>
    groupBy(this.foldersIn(folder).filter(this.directories.mayTouch), this.identityOf),
  );

  private has(folder: string, [name = '', ...rest]: readonly string[]): boolean {
    return this.entriesOf(folder).has(name) && (rest.length === 0 || this.has(pathIn(folder, name), rest));
  }

  private isSameFolder(missing: string, present: string): boolean {
    return missing in this.clues.identities && this.clues.identities[missing] === this.identityOf(present);
  }

  private holdsHome(folder: string): boolean {
    const { home, resolveProject } = this.directories;
    return isWithin(home, folder) || isWithin(resolveProject(home), folder);
  }
}

const pathIn = (folder: string, name: string): string => (folder === '/' ? `/${name}` : `${folder}/${name}`);
