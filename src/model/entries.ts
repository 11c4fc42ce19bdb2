import type { ActionEntry } from './outputs/change.js';
import type { Action } from './plan.js';
import { pathsIn } from './step.js';

/** An action as `--json` and a saved plan show it. */
export function entryOf({ type, rule, reason, session, profile, to, steps, bytes, effect }: Action): ActionEntry {
  return {
    type,
    rule,
    reason,
    session: session?.id ?? null,
    profile: profile ?? null,
    to,
    paths: pathsIn(steps),
    bytes,
    effect,
  };
}
