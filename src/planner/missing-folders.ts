// What the policy means for projects whose folder is not here, said while there is still time to `relink` them.
import { groupBy, unique } from '../model/collections.js';
import { isWithin } from '../model/paths.js';
import type { Decision, Notice } from '../model/plan.js';
import { isSessionRule, type Selector, type SessionRule } from '../model/policy.js';
import { hasLostItsFolder, lossOf, type Session } from '../model/session.js';
import type { Prunes } from '../report/notices/folders.js';
import { notice } from '../report/notices/index.js';
import { matches } from '../rules/selectors.js';
import { type PlanInput, worldOf } from '../rules/world.js';
import { nextChanges } from './explain/next-change.js';

/** A first run may miss dozens of folders. `doctor` lists them all. */
const MOST_NAMED = 5;

/** Once for each folder, and once more if its sessions become orphans, or stop being orphans. */
export function missingFolderNotices(decisions: readonly Decision[], input: PlanInput): Notice[] {
  const { missedBefore } = input.inventory;
  const isNew = (session: Session): boolean =>
    hasLostItsFolder(session) && !input.backups.has(session.profile) && missedBefore?.has(lossOf(session)) === false;
  const missed = decisions.filter(({ session }) => isNew(session));
  const prunesAmong = forecastPrunes(missed, input);
  const outerFirst = unique(missed.map(({ session }) => projectOf(session))).sort();
  const byFolder = groupBy(missed, ({ session }) => outerFirst.find((it) => isWithin(projectOf(session), it)) ?? '');
  const folders = [...byFolder].map(([project, group]) => ({
    project,
    group,
    guesses: unique(group.flatMap(({ session }) => (session.project === project && session.guesses) || [])),
    prunes: prunesAmong(group),
  }));
  folders.sort((a, b) => (b.prunes?.sessions ?? 0) - (a.prunes?.sessions ?? 0) || b.guesses.length - a.guesses.length);

  const named = folders.slice(0, MOST_NAMED).map(({ group, ...figures }) =>
    notice('missing-folder', {
      ...figures,
      sessions: group.length,
      hasSubfolders: group.some(({ session }) => session.project !== figures.project),
    }),
  );
  const others = folders.slice(MOST_NAMED).flatMap(({ group }) => group);
  const figures = { folders: folders.length - MOST_NAMED, sessions: others.length, prunes: prunesAmong(others) };
  return others.length === 0 ? named : [...named, notice('more-missing-folders', figures)];
}

/** For a container's folder, or another system's, that has the last name of a project which a rule protects. */
export function foreignFolderNotices(decisions: readonly Decision[], input: PlanInput): Notice[] {
  const world = worldOf(input);
  const protecting = input.policy.rules.filter(isSessionRule).flatMap(protectedProjectsOf);
  const offersFor = (session: Session): string[] =>
    (session.guesses ?? []).filter((project) =>
      protecting.some((it) => matches(it, { ...session, project, formerProjects: [], otherPaths: [] }, world)),
    );
  const foreign = decisions.filter(({ session }) => session.directory === 'foreign' && offersFor(session).length > 0);
  const prunesAmong = forecastPrunes(foreign, input);
  return [...groupBy(foreign, ({ session }) => projectOf(session))].flatMap(([project, group]) => {
    const prunes = prunesAmong(group);
    const guesses = offersFor(group[0].session);
    return prunes ? notice('foreign-folder', { project, sessions: group.length, guesses, prunes }) : [];
  });
}

function protectedProjectsOf(rule: SessionRule): Selector[] {
  const selectors = rule.action === 'retain' ? rule.match : rule.action === 'prune' ? rule.except : [];
  return selectors.flatMap(({ project }) => (project ? { project } : []));
}

const projectOf = ({ project }: Session): string => project ?? '';

/** Gives a function that says when a rule will prune some of the decisions' sessions, or undefined if none will. */
function forecastPrunes(
  decisions: readonly Decision[],
  input: PlanInput,
): (some: readonly Decision[]) => Prunes | undefined {
  const staying = decisions.filter(({ verdict }) => verdict !== 'prune');
  const mayPrune = staying.length > 0 && input.policy.rules.some(({ action }) => action === 'prune');
  const later = mayPrune ? nextChanges(staying, input, 'prune') : undefined;
  return (some) => {
    const times = some
      .flatMap(({ verdict, session }) => (verdict === 'prune' ? input.now : (later?.get(session.key)?.time ?? [])))
      .sort((a, b) => a - b);
    const [first, last] = [times[0], times.at(-1)];
    if (first === undefined || last === undefined) return undefined;
    return {
      sessions: times.length,
      first: first === input.now ? 'now' : first,
      // The last may come due just after a batch.
      last: last === input.now ? 'now' : last + (input.policy.safety.pruneEvery ?? 0),
    };
  };
}
