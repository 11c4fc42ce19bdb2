import { compact } from '../model/collections.js';
import { type Action, type Draft, refOf } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { type Guard, pathsChangedBy } from '../model/step.js';

type Parts = Pick<Draft, 'type' | 'reason' | 'steps'> & Partial<Draft>;

/** Why an action is taken. A typed command has no rule. */
export type Labels = Pick<Draft, 'rule' | 'reason'>;

/** What a rule adds to the removal of a session: the copies and exports that it relies on. */
export type Terms = Labels & Partial<Pick<Draft, 'guards' | 'awaits'>>;

/** Each field is spelt out, since V8 gives an object that comes of a spread a larger layout, and one of its own. */
export function newAction(parts: Parts): Draft {
  const draft: Action = {
    type: parts.type,
    rule: parts.rule ?? null,
    reason: parts.reason,
    session: parts.session,
    profile: parts.profile,
    to: parts.to,
    area: parts.area,
    bytes: parts.bytes ?? 0,
    effect: parts.effect ?? 'none',
    frees: parts.frees,
    packsHere: parts.packsHere,
    steps: compact(parts.steps),
    guards: compact(parts.guards),
    awaits: compact(parts.awaits),
    vacate: compact(parts.vacate),
    holds: parts.holds,
    allowsPacking: parts.allowsPacking,
    undoes: parts.undoes,
    // The builder sets these in a spread, which keeps the layout only if it adds no field.
    needs: compact(),
    empties: undefined,
  };
  return draft;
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
