// The git worktrees that the client makes for subagents. They are in the user's repositories, so they are only counted.
import { once, uniqueBy } from '../../model/collections.js';
import type { AgentWorktree } from '../../model/inventory.js';
import type { Session } from '../../model/session.js';
import { checkoutAbove, isLockedWorktree, repositoryAbove, repositoryOfWorktree } from '../../system/git.js';
import { leadsThroughLink, listableEntriesIn, realPathOf, walkTree } from '../../system/trees.js';

/** In the repositories of these sessions. A worktree's files are read only when its tree is asked about. */
export function agentWorktreesOf(sessions: readonly Session[]): AgentWorktree[] {
  const projects = sessions.flatMap(({ project, directory, profile }) =>
    project !== undefined && directory === 'present' ? { project, profile } : [],
  );
  const checkouts = uniqueBy(projects, ({ project }) => project).flatMap(({ project, profile }) =>
    [checkoutAbove(project), repositoryAbove(project)].flatMap((top) =>
      top === undefined ? [] : { repository: realPathOf(top), profile },
    ),
  );
  return uniqueBy(checkouts, ({ repository }) => repository).flatMap(({ repository, profile }) =>
    worktreesIn(`${repository}/.claude/worktrees`).map((path) => {
      const walk = once(() => walkTree(path, true));
      return {
        profile,
        repository,
        get tree() {
          return walk();
        },
        locked: isLockedWorktree(path),
      };
    }),
  );
}

function worktreesIn(folder: string): string[] {
  if (leadsThroughLink(folder)) return [];
  return listableEntriesIn(folder)
    .flatMap((entry) => (entry.isDirectory() && /^agent-[0-9a-f]+$/.test(entry.name) ? `${folder}/${entry.name}` : []))
    .filter((path) => repositoryOfWorktree(path) !== undefined)
    .sort();
}
