// A path is not an identity: this finds the project that a session is listed under, and its other names.
import { dirname, join } from 'node:path';
import { memoize, once, unique } from '../../model/collections.js';
import { ANY_HOME, isWithin, lastSegment } from '../../model/paths.js';
import type { DirectoryState, Facts, Session } from '../../model/session.js';
import type { Alias, Link, SavedState, SeenNames } from '../../model/stored/saved-state.js';
import { projectFolderFor } from '../../agents/names.js';
import type { Directories } from './folder-state.js';
import { MovedProjects } from './moved-projects.js';
import { RemovedWorktrees } from './removed-worktrees.js';
import { Worktrees } from './worktrees.js';

/** An encoded path starts with the root or a drive. Any other name came from `CLAUDE_CODE_PROJECT_DIR_NAME`. */
const ENCODED_PATH = /^(?:-|[A-Za-z]--)/;

type LocationFacts = Pick<Facts, 'cwd' | 'relocations' | 'worktrees' | 'branch' | 'lastActive'>;

export type ProjectFields = Pick<
  Session,
  | 'cwd'
  | 'project'
  | 'formerProjects'
  | 'otherPaths'
  | 'projectHere'
  | 'guesses'
  | 'repository'
  | 'inNamedFolder'
  | 'directory'
  | 'missingSince'
>;

/** What the scan knows besides. The functions are called once the transcripts are read. */
export interface Surroundings {
  /** The folders that rules name. */
  namedFolders: readonly string[];
  /** Those of the machines whose profiles are read here. */
  otherHomes: readonly string[];
  /** The working directories of all sessions. */
  cwds: () => readonly string[];
  filesWorkedOn: (folder: string) => readonly string[];
  /** The names of the links in `projects/` that lead to the folder of that name. */
  linksTo: (folder: string) => readonly string[];
}

export class ProjectNames {
  private readonly worktrees: Worktrees;
  private readonly links: readonly Link[];
  private readonly homes: readonly string[];
  private readonly removed: RemovedWorktrees;
  private readonly moved: MovedProjects;
  private readonly projects: () => string[];
  readonly projectOf: (cwd: string) => string;

  constructor(
    private readonly directories: Directories,
    private readonly saved: SavedState,
    private readonly surroundings: Surroundings,
  ) {
    const { namedFolders, cwds, filesWorkedOn } = surroundings;
    const relinked = [...saved.aliases.values()].map(({ project }) => project);
    const { links, worktrees, homes, identities } = saved.observations.names;
    this.links = distinct([...links, ...namedFolders.flatMap((folder) => directories.linksAt(folder))]);
    this.homes = unique([...homes, directories.home]);
    this.worktrees = new Worktrees(directories, worktrees);
    this.projectOf = this.worktrees.projectOf;
    this.removed = new RemovedWorktrees(directories, () => [
      ...cwds(),
      ...relinked,
      ...worktrees.map(({ repository }) => repository),
    ]);
    this.projects = once(() => unique([...cwds(), ...relinked].map(this.projectOf)));
    this.moved = new MovedProjects(directories, { projects: this.projects, filesWorkedOn, identities });
  }

  /** What this scan and earlier runs have seen, for the runs to come. */
  seen(): SeenNames {
    const worktrees = distinct([...this.saved.observations.names.worktrees, ...this.worktrees.found]);
    return { links: this.links, worktrees, homes: this.homes, identities: this.moved.identitiesOf(this.projects()) };
  }

  /** `folder` is the one under `projects/` that holds the transcript. */
  projectFieldsOf(id: string, folder: string, facts: LocationFacts): ProjectFields {
    const alias = this.saved.aliases.get(id);
    if (alias || facts.relocations || facts.worktrees) return this.examine(folder, facts, alias);
    const fields = this.livingIn(folder).get(facts.cwd) ?? this.examine(folder, facts);
    if (fields.directory === 'present' && fields.cwd === facts.cwd) this.livingIn(folder).set(facts.cwd, fields);
    return fields;
  }

  /** By `cwd`. While that exists, its sessions get the same answer, whatever their age and branch. */
  private readonly livingIn = memoize<string, Map<string | undefined, ProjectFields>>(() => new Map());

  private examine(folder: string, facts: LocationFacts, alias?: Alias): ProjectFields {
    const recorded = [facts.cwd ?? [], facts.relocations ?? []].flat();
    const linked = this.surroundings.linksTo(folder).flatMap(this.directories.foldersNamed);
    const filed = alias
      ? this.afterRelink(recorded, alias, folder)
      : [...recorded, ...this.adoptedBy(recorded.at(-1), folder, linked)];
    const cwd = filed.at(-1);
    if (cwd === undefined) return { project: undefined, directory: 'unknown', missingSince: undefined };

    const project = this.projectOf(cwd);
    const projects = unique(filed.map(this.projectOf));
    const state = this.stateOfProject(cwd, facts);
    const inNamedFolder = !ENCODED_PATH.test(folder);
    const here = state === 'present' ? undefined : this.inThisHome(project);
    const projectHere = here !== undefined && this.directories.isPresent(here) ? here : undefined;
    const repository = this.repositoryOf(cwd, state, facts);
    // A worktree that is removed has gone nowhere.
    const mayHaveMoved = state === 'deleted' && !(repository !== undefined && this.directories.isPresent(repository));
    const missing = mayHaveMoved && projectHere === undefined ? [project, here ?? project] : [];
    const movedTo = unique(missing.flatMap(this.moved.guessesFor));
    const names = unique(
      [
        ...recorded,
        ...linked,
        ...movedTo,
        ...(alias ? [alias.project, ...alias.former] : []),
        ...(facts.worktrees ?? []).map(({ repository }) => repository),
        // A session that was moved or forked into another project's folder can be resumed from that project.
        ...(state !== 'present' && projectFolderFor(cwd) !== folder ? this.directories.foldersNamed(folder) : []),
        ...filed.flatMap((it) => this.suspectedRepositories(it, facts)),
      ].flatMap(this.namesOf),
    );
    const isAwaited = alias?.imported === true && !(project in this.saved.observations.names.identities);
    // The client resumes what is in a folder with a chosen name from any working directory.
    const mayLiveOn = (): boolean =>
      inNamedFolder ||
      filed.some((it) => this.stateOfProject(it, facts) !== 'deleted') ||
      projects.some(
        (it) => this.moved.layInRepository(it) || (it !== project && this.moved.guessesFor(it).length > 0),
      ) ||
      names.some((name) =>
        ['present', 'unreachable'].includes(this.stateOf(this.directories.resolveProject(name), facts)),
      );
    // An imported project that was never here is still the other machine's.
    const directory = state !== 'deleted' ? state : isAwaited ? 'foreign' : mayLiveOn() ? 'unknown' : state;
    const { observations, now } = this.saved;
    const namesakes = directory === 'foreign' ? this.namesakesOf(project) : [];
    return {
      cwd,
      project,
      formerProjects: unlessEmpty(projects.filter((it) => it !== project)),
      otherPaths: unlessEmpty(names.filter((it) => it !== project)),
      projectHere,
      guesses: projectHere === undefined ? unlessEmpty([...movedTo, ...namesakes]) : [projectHere],
      repository,
      inNamedFolder,
      directory,
      missingSince:
        directory === 'deleted' ? Math.max(...projects.map((it) => observations.missingSince[it] ?? now)) : undefined,
    };
  }

  /**
   * The local folder that a session from elsewhere belongs to: the one with its path under this home, if the session
   * lies in that one's project folder; or the one that has a link in `projects/` to it, as sync tools arrange.
   */
  private adoptedBy(cwd: string | undefined, folder: string, linked: readonly string[]): string[] {
    if (cwd === undefined) return [];
    const { isPresent } = this.directories;
    const here = this.inThisHome(cwd);
    if (here !== undefined && folder === projectFolderFor(here) && folder !== projectFolderFor(cwd)) return [here];
    const present = linked.filter(isPresent);
    return present.length === 1 && !isPresent(this.projectOf(cwd)) ? present : [];
  }

  /** The working directories that the client filed a session under, in order. A `relink` replaces the last of them. */
  private afterRelink(recorded: readonly string[], alias: Alias, folder: string): readonly string[] {
    const last = recorded.at(-1);
    if (last === undefined) return [alias.project];
    const hasMovedSince = recorded.length > 1 && folder === projectFolderFor(last) && this.directories.isPresent(last);
    if (hasMovedSince) return recorded;
    return [...recorded.filter((cwd) => this.projectOf(cwd) !== this.projectOf(last)), alias.project];
  }

  /** For a worktree outside its repository's folder, where git or the transcript says whose it is. */
  private repositoryOf(cwd: string, state: DirectoryState, { worktrees = [] }: LocationFacts): string | undefined {
    const project = this.projectOf(cwd);
    const known = this.worktrees.around(project)[0] ?? worktrees.find(({ path }) => isWithin(cwd, path));
    const repository = known?.repository ?? (state === 'deleted' ? this.removed.listing(project)[0] : undefined);
    return repository === undefined || this.projectOf(repository) === project ? undefined : this.projectOf(repository);
  }

  private readonly namesakesOf = memoize((foreign: string) =>
    this.moved.namesakesOf(foreign, this.surroundings.namedFolders),
  );

  private stateOf(path: string, { lastActive }: LocationFacts): DirectoryState {
    return this.directories.stateFor(this.directories.examine(path), lastActive);
  }

  /** By the recorded spelling where that is the project's, since a dangling link on the way is no deletion. */
  private stateOfProject(cwd: string, facts: LocationFacts): DirectoryState {
    const project = this.projectOf(cwd);
    return this.stateOf(project === this.directories.resolveProject(cwd) ? cwd : project, facts);
  }

  private suspectedRepositories(cwd: string, facts: LocationFacts): string[] {
    const isDeleted = this.stateOfProject(cwd, facts) === 'deleted';
    return isDeleted ? this.suspectsFor(this.projectOf(cwd))(facts.branch) : [];
  }

  private readonly suspectsFor = memoize((deleted: string) =>
    memoize((branch: string | undefined): string[] => {
      const seen = this.worktrees.around(deleted);
      if (seen.some(({ repository }) => this.directories.examine(repository).state !== 'deleted')) return [];
      // The repository that an earlier run saw may have been renamed since.
      const byGit = this.removed.byGit(deleted, branch);
      if (byGit.length > 0 || seen.length > 0) return byGit;
      // A run that saw the folder would have known it for a worktree.
      const wasSeen = deleted in this.saved.observations.names.identities;
      return [
        ...this.removed.byName(deleted, branch),
        ...(wasSeen ? [] : this.removed.hidingBranches(deleted, branch)),
      ];
    }),
  );

  /** Every path that a rule may use for a working directory. */
  private readonly namesOf = memoize((cwd: string): string[] => {
    const { resolveProject } = this.directories;
    const paths = [cwd.normalize('NFC'), resolveProject(cwd), this.projectOf(cwd)];
    const inRepositories = paths.flatMap((folder) =>
      this.worktrees
        .around(folder)
        .flatMap(({ path, repository }) => [repository, repository + folder.slice(path.length)]),
    );
    const recorded = [...paths, ...inRepositories];
    const local = [...recorded, ...recorded.flatMap((path) => this.inThisHome(path) ?? [])];
    const linked = local.flatMap((path) => this.throughLinks(path));
    const names = [...local, ...linked, ...linked.flatMap((path) => this.inThisHome(path) ?? [])];
    return unique([...names, ...names.map(resolveProject)]);
  });

  /** A rule's own path is resolved, so each link is also spelled from the real place of its folder. */
  private throughLinks(folder: string): string[] {
    return this.links
      .filter(({ target }) => isWithin(folder, target))
      .flatMap(({ path, target }) =>
        [path, join(this.directories.resolveProject(dirname(path)), lastSegment(path))].map(
          (link) => link + folder.slice(target.length),
        ),
      );
  }

  /** The same path under this home, for one under another machine's home or under a former one. */
  inThisHome(recorded: string): string | undefined {
    const home = this.directories.resolveProject(this.directories.home);
    if (isWithin(recorded, home) || isWithin(recorded, this.directories.home)) return undefined;
    const path = recorded.startsWith('/') ? recorded : recorded.replaceAll('\\', '/');
    const other =
      [...this.homes, ...this.surroundings.otherHomes].find((it) => isWithin(path, it)) ?? ANY_HOME.exec(path)?.[0];
    return other === undefined ? undefined : home + path.slice(other.length);
  }
}

function distinct<T>(values: readonly T[]): T[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

function unlessEmpty(paths: string[]): string[] | undefined {
  return paths.length > 0 ? paths : undefined;
}
