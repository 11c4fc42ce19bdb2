// Guesses where a missing project went. It is only ever a suggestion.
import { AGENTS } from '../../agents/index.js';
import { memoize, once, unique } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { folderOf, isWithin, lastSegment } from '../../model/paths.js';
import { mainCopy, type Session } from '../../model/session.js';
import { listableEntriesIn, statusOf } from '../../system/trees.js';

const MOST_FILES = 20;

const foldersIn = (folder: string): string[] =>
  listableEntriesIn(folder).flatMap((entry) =>
    entry.isDirectory() && !entry.name.startsWith('.') ? `${folder}/${entry.name}` : [],
  );

export class MovedProjects {
  private readonly childrenOf = memoize(foldersIn);

  constructor(
    private readonly sessions: readonly Session[],
    private readonly home: string,
  ) {}

  private readonly known = once(() =>
    unique(this.sessions.flatMap(({ directory, project }) => (directory === 'present' ? (project ?? []) : []))),
  );

  /** The one folder nearby that has the project's name, else the one that has the files its sessions worked on. */
  of(project: string, sessions: readonly Session[]): string | undefined {
    const parent = folderOf(project);
    const uncles = isWithin(folderOf(parent), this.home) ? this.childrenOf(folderOf(parent)) : [];
    const parents = unique([parent, this.home, ...uncles, ...this.childrenOf(parent), ...this.known().map(folderOf)]);
    const namesakes = parents
      .map((folder) => `${folder}/${lastSegment(project)}`)
      .filter((path) => attempt(() => statusOf(path))?.isDirectory());
    if (namesakes.length === 1) return namesakes[0];

    const files = filesWorkedOn(project, sessions);
    const hasMost = (folder: string): boolean =>
      files.filter((file) => attempt(() => statusOf(folder + file))).length > files.length / 2;
    const alike =
      files.length < 2 ? [] : unique([...namesakes, ...this.childrenOf(parent), ...this.known()]).filter(hasMost);
    return alike.length === 1 ? alike[0] : undefined;
  }
}

/** From the project's folder, with a leading slash. */
function filesWorkedOn(project: string, sessions: readonly Session[]): string[] {
  const paths = sessions
    .slice(0, 3)
    .flatMap((session) => AGENTS[session.agent].transcripts.toolFilesIn(mainCopy(session).transcript.path));
  return unique(paths.flatMap((path) => (isWithin(path, project) ? path.slice(project.length) : []))).slice(
    0,
    MOST_FILES,
  );
}
