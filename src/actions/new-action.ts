import { type Draft, refOf } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { type Guard, pathsChangedBy } from '../model/step.js';

type Parts = Pick<Draft, 'type' | 'reason' | 'steps'> & Partial<Draft>;

/** Why an action is taken. A typed command has no rule. */
export type Labels = Pick<Draft, 'rule' | 'reason'>;

/** What a rule adds to the removal of a session: the copies and exports that it relies on. */
export type Terms = Labels & Partial<Pick<Draft, 'guards' | 'awaits'>>;

export function newAction(parts: Parts): Draft {
  return { rule: null, bytes: 0, effect: 'none', guards: [], ...parts };
}

export function actionOn(session: Session, parts: Parts): Draft {
  return newAction({ session: refOf(session), profile: session.profile, ...parts });
}

export function idleGuard(id: string): Guard {
  return { check: 'idle', ids: [id] };
}

/** For a later draft's `awaits`. */
export function changesOf(drafts: readonly Draft[]): string[] {
  return drafts.flatMap(({ steps }) => pathsChangedBy(steps));
}

/** The paths that the drafts put in the trash or delete for good. */
export function removedBy(drafts: readonly Draft[]): Set<string> {
  const paths = new Set<string>();
  for (const { steps } of drafts)
    for (const step of steps) if (step.op === 'trash' || step.op === 'erase') paths.add(step.path);
  return paths;
}
