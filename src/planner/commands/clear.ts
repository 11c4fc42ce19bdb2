// Which sessions `sessionctl clear` lists: those of one project, or those that were named.
import { memoize, once } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { mainCopy, newestFirst, type LeftoverKind, type Session } from '../../model/session.js';
import type { ClearedProject } from '../cleared-project.js';
import { findLeftoverIds } from '../ids-without-transcript.js';
import { findNamed, isStartedIn } from './find-session.js';

export interface ProjectScope {
  /** In the form of `resolveProject`. */
  folder: string;
  under: boolean;
}

export function sessionsIn({ folder, under }: ProjectScope, { sessions }: Inventory): Session[] {
  return sessions.filter((session) => isStartedIn(session, folder, under)).sort(newestFirst);
}

/** What is left of the project's conversations. Where the files record no folder, their place decides. */
export function leftoversIn(
  { folder, under }: ProjectScope,
  kinds: readonly LeftoverKind[],
  inventory: Inventory,
): Session[] {
  const isFiledThere = (session: Session): boolean =>
    session.project === undefined && mainCopy(session).folder === inventory.probes.folderFor(folder);
  return findLeftoverIds(inventory, kinds)
    .flatMap((it) => it.describe())
    .filter((session) => isStartedIn(session, folder, under) || isFiledThere(session))
    .sort(newestFirst);
}

/** Gives a function that finds a session by its id or name: all its copies, or else its leftovers. */
export function sessionFinder(inventory: Inventory): (word: string) => Session[] {
  const leftovers = once(() => findLeftoverIds(inventory, ['conversation', 'trash', 'traces']));
  const conversations = once(() => leftovers().flatMap((it) => (it.kind === 'traces' ? [] : it.describe())));
  return (word) => {
    // Sessions and leftovers are searched together, so that a start of an id which fits one of each is refused as
    // ambiguous.
    const found = findNamed([...inventory.sessions, ...leftovers()], word);
    return found.length > 0
      ? found.flatMap((it) => ('describe' in it ? it.describe() : it))
      : findNamed(conversations(), word);
  };
}

export function clearedProject(
  { folder, under }: ProjectScope,
  going: readonly Session[],
  profile: string | undefined,
  { probes }: Inventory,
): ClearedProject {
  // A worktree inside the project's folder is the project's too.
  const worktrees = new Set(going.flatMap(({ cwd, project }) => (project === folder ? cwd : [])));
  const has = memoize((recorded: string) => {
    if (recorded === '') return false;
    const path = probes.resolveProject(recorded);
    return worktrees.has(recorded) || (under ? isWithin(path, folder) : path === folder);
  });
  return { folder, has, profile };
}
