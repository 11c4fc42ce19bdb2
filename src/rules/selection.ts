import { isRemoval, type Selector, type SessionRule } from '../model/policy.js';
import type { Grouping } from '../model/policy-file.js';
import { projectsOf, type Session } from '../model/session.js';
import type { Answer } from './matchers/matcher.js';
import { matches } from './selectors.js';
import type { World } from './world.js';

/** A rule's claim on a session, before precedence. */
export interface Selection<R extends SessionRule = SessionRule> {
  rule: R;
  session: Session;
  /** The alternative of `match` that took it. */
  selector: Selector;
  /** What `last` or a budget adds to the reason. */
  rank?: string;
}

/** Whether an alternative of a rule that removes or hands off can see the session at all. */
export function sees(rule: SessionRule, selector: Selector, session: Session, world: World): boolean {
  if (!seesProfile(selector, session, world)) return false;
  if (session.standing !== 'archived' || !isRemoval(rule)) return true;
  return selector.archived === true && rule.action !== 'archive';
}

function seesProfile(selector: Selector, { profile }: Session, { backups }: World): boolean {
  return selector.profile !== undefined || !backups.has(profile);
}

/** Whether a removal would select the session if it were not archived. */
export function fitsRule({ match, except }: SessionRule, session: Session, world: World): boolean {
  return (
    match.some((selector) => seesProfile(selector, session, world) && matches(selector, session, world)) &&
    except.every((exception) => matches(exception, session, world) === false)
  );
}

/** For every kind of rule but retain: only a known match selects. */
export function selectMatching<R extends SessionRule>(rule: R, world: World): Selection<R>[] {
  const selections: Selection<R>[] = [];
  const unknownExcepts = isRemoval(rule);
  const fits = isRemoval(rule) ? matches : matchesInAnyProject;
  // Only an alternative that names the desktop app may remove its sessions, so such alternatives are tried first.
  const alternatives = rule.match.toSorted((a, b) => Number(namesDesktop(b)) - Number(namesDesktop(a)));
  for (const session of world.sessions) {
    const selector = alternatives.find((it) => sees(rule, it, session, world) && fits(it, session, world));
    if (selector && !rule.except.some((exception) => fits(exception, session, world) ?? unknownExcepts)) {
      selections.push({ rule, session, selector });
    }
  }
  return selections;
}

/** Only a removal has to fit every project that a session was filed under. A backup must not lapse on a `/cd`. */
function matchesInAnyProject(selector: Selector, session: Session, world: World): Answer {
  const fitsIn = (project: string): Answer => matches(selector, { ...session, project, formerProjects: [] }, world);
  return (session.formerProjects && projectsOf(session).some(fitsIn)) || matches(selector, session, world);
}

export function namesDesktop(selector: Selector): boolean {
  return selector.origin?.includes('desktop') === true;
}

export function groupOf(session: Session, per: Grouping): string | undefined {
  return per === 'all' ? '' : session[per];
}

/** A session that has changed projects is ranked in its former ones too, but does not count against their limits. */
export function groupsOf(session: Session, per: Grouping): (string | undefined)[] {
  return [groupOf(session, per), ...(per === 'project' ? (session.formerProjects ?? []) : [])];
}

export function groupPhrase(per: Grouping): string {
  return per === 'all' ? 'in all' : `in its ${per}`;
}
