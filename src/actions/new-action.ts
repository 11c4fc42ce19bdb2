import { type Action, refOf } from '../model/plan.js';
import type { Session } from '../model/session.js';
import type { Guard } from '../model/step.js';

type Parts = Pick<Action, 'type' | 'reason' | 'steps'> & Partial<Action>;

/** Why an action is taken. A typed command has no rule. */
export type Labels = Pick<Action, 'rule' | 'reason'>;

export function newAction(parts: Parts): Action {
  return { rule: null, bytes: 0, effect: 'none', guards: [], needs: [], ...parts };
}

export function actionOn(session: Session, parts: Parts): Action {
  return newAction({ session: refOf(session), profile: session.profile, ...parts });
}

export function idleGuard(id: string): Guard {
  return { check: 'idle', ids: [id] };
}
