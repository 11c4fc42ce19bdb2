import { memoize } from '../model/collections.js';
import type { RetainRule } from '../model/policy.js';
import type { Grouping } from '../model/policy-file.js';
import { isEmptyStub, isScriptedRun, newestFirst, type Session } from '../model/session.js';
import { groupOf, groupPhrase, groupsOf, type Selection } from './selection.js';
import { matches } from './selectors.js';
import type { World } from './world.js';

interface Candidate extends Selection<RetainRule> {
  /** False when only an unknown fact let it in. */
  certain: boolean;
}

export function selectRetained(rule: RetainRule, world: World): Selection<RetainRule>[] {
  const candidates: Candidate[] = [];
  for (const session of world.sessions) {
    const answers = rule.match.map((selector) => matches(selector, session, world));
    const selector = rule.match[answers.includes(true) ? answers.indexOf(true) : answers.indexOf(undefined)];
    if (!selector) continue;
    const exceptions = rule.except.map((exception) => matches(exception, session, world));
    if (exceptions.includes(true)) continue;
    const certain = answers.includes(true) && !exceptions.includes(undefined);
    candidates.push({ rule, session, selector, certain });
  }
  const { last, per } = rule;
  if (last === undefined) return candidates;
  if (world.ranks) return candidates.filter(({ session }) => world.ranks?.(rule, session));
  const ranked = candidates.filter(competes).sort((a, b) => newestFirst(a.session, b.session));
  return newest(last, per, ranked);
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

/** A session that matches only by an unknown fact is kept, but does not count towards `last`. */
function newest(last: number, per: Grouping, ranked: readonly Candidate[]): Selection<RetainRule>[] {
  const keptIn = memoize<string | undefined, Set<string>>(() => new Set());
  const rank = `among the newest ${last} ${groupPhrase(per)}`;
  return ranked.flatMap(({ rule, session, selector, certain }) => {
    const hasRoom = (group: string | undefined): boolean => keptIn(group).size < last || keptIn(group).has(session.id);
    const own = groupOf(session, per);
    const hasKnownPlace = session.unreadable === undefined && own !== undefined;
    if (hasKnownPlace && !groupsOf(session, per).some(hasRoom)) return [];
    if (hasKnownPlace && certain && hasRoom(own)) keptIn(own).add(session.id);
    return { rule, session, selector, rank };
  });
}
