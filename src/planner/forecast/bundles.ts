// Scripts can start thousands of sessions a week, and a year of those is more than the planner can judge in good time.
import { chunked, groupBy, sumBy } from '../../model/collections.js';
import { newestFirst, type Session } from '../../model/session.js';

/** Scripts often run each session in a folder of its own. Such folders count as one project here. */
const FEW = 3;

/**
 * Puts like sessions of about the same time together until there are about `most` bundles. The most crowded kinds
 * are bundled first, so that interactive sessions usually stay on their own.
 */
export function bundle(sessions: readonly Session[], most: number): Session[][] {
  const byProject = groupBy(sessions, ({ project }) => project);
  const kindOf = ({ profile, project, directory, origin, named }: Session): string =>
    JSON.stringify([profile, (byProject.get(project)?.length ?? 0) > FEW && project, directory, origin, named]);
  const kinds = [...groupBy(sessions.toSorted(newestFirst), kindOf).values()];
  const totalAt = (limit: number): number => sumBy(kinds, ({ length }) => Math.min(length, limit));
  let perKind = sessions.length;
  while (perKind > 1 && totalAt(perKind) > most) perKind = Math.floor(perKind * 0.9);
  return kinds.flatMap((kind) => chunked(kind, Math.ceil(kind.length / perKind)));
}
