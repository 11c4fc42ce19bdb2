import { memoize } from '../model/collections.js';
import type { RetainRule } from '../model/policy.js';
import type { Grouping } from '../model/policy-file.js';
import {
  type DirectoryState,
  isEmptyStub,
  isScriptedRun,
  newestFirst,
  projectsOf,
  type Session,
} from '../model/session.js';
import { groupOf, groupPhrase, groupsOf, type Selection } from './selection.js';
import { matches } from './selectors.js';
import type { World } from './world.js';

interface Candidate extends Selection<RetainRule> {
  /** False when only an unknown fact let it in. */
  certain: boolean;
}

function candidateOf(rule: RetainRule, session: Session, world: World): Candidate | undefined {
  const answers = rule.match.map((selector) => matches(selector, session, world));
  const selector = rule.match[answers.includes(true) ? answers.indexOf(true) : answers.indexOf(undefined)];
  if (!selector) return undefined;
  const exceptions = rule.except.map((exception) => matches(exception, session, world));
  if (exceptions.includes(true)) return undefined;
  return { rule, session, selector, certain: answers.includes(true) && !exceptions.includes(undefined) };
}

export function selectRetained(rule: RetainRule, world: World): Selection<RetainRule>[] {
  const candidates = world.sessions.flatMap((session) => candidateOf(rule, session, world) ?? []);
  const { last, per } = rule;
  if (last === undefined) return candidates;
  if (world.ranks) return candidates.filter(({ session }) => world.ranks?.(rule, session));
  const ranked = candidates.filter(competes).sort((a, b) => newestFirst(a.session, b.session));
  return newest(last, per, ranked, world);
}

/** A burst of scripted runs, of empty sessions or of purged ones must not push real work out. */
function competes({ rule, session }: Candidate): boolean {
  if (session.unreadable !== undefined) return true;
  if (session.purged) return false;
  return !isEmptyStub(session) && !passesOverScript(rule, session);
}

export function passesOverScript(rule: RetainRule, session: Session): boolean {
  return isScriptedRun(session) && !rule.match.some(({ origin }) => origin?.includes('headless'));
}

/**
 * For a candidate that matches exactly if its project's folder exists, which nobody can tell here: the names of that folder.
 * Those with the same names match all or none, so they can be ranked among themselves.
 */
function sharedDoubtOf({ rule, session }: Candidate, world: World): string | undefined {
  const supposing = (directory: DirectoryState): Candidate | undefined =>
    candidateOf(rule, { ...session, directory }, world);
  const hingesOnFolder = supposing('present')?.certain === true && !supposing('deleted');
  return hingesOnFolder ? JSON.stringify([projectsOf(session), session.otherPaths]) : undefined;
}

/** A session that matches only by an unknown fact takes no place from one that may match without it. */
function newest(last: number, per: Grouping, ranked: readonly Candidate[], world: World): Selection<RetainRule>[] {
  const certainIn = memoize<string | undefined, Set<string>>(() => new Set());
  const doubtfulIn = memoize<string, Set<string>>(() => new Set());
  const rank = `among the newest ${last} ${groupPhrase(per)}`;
  return ranked.flatMap((candidate) => {
    const { rule, session, selector, certain } = candidate;
    const doubt = certain ? undefined : sharedDoubtOf(candidate, world);
    const keptIn = (group: string | undefined): Set<string> =>
      doubt === undefined ? certainIn(group) : doubtfulIn(`${doubt} ${group}`);
    const hasRoom = (group: string | undefined): boolean =>
      [certainIn(group), keptIn(group)].every((kept) => kept.size < last || kept.has(session.id));
    const own = groupOf(session, per);
    const hasKnownPlace = session.unreadable === undefined && own !== undefined;
    if (hasKnownPlace && !groupsOf(session, per).some(hasRoom)) return [];
    if (hasKnownPlace && (certain || doubt !== undefined) && hasRoom(own)) keptIn(own).add(session.id);
    return { rule, session, selector, rank };
  });
}
