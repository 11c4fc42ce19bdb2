import { attempt } from '../model/errors.js';
import type { Places } from '../model/places.js';
import { NO_POLICY, type Policy } from '../model/policy.js';
import type { Progress } from '../model/saved-state.js';
import { loadPolicy } from '../policy/load.js';
import { findPolicyFile } from '../policy/locate.js';

/** What every operation of the engine works with. */
export interface Context {
  places: Places;
  /** With the rules for other machines too. */
  policy: Policy;
  progress?: Progress;
  /** Told of each session that a scan finds, with the count so far in its profile. */
  onListed?: (sessions: number) => void;
  /** Stops a run between two actions. */
  signal?: AbortSignal;
}

/** The named file, else the user's own, else the defaults without any rule. */
export function policyAt(file: string | undefined, places: Places): Policy {
  const found = file ?? findPolicyFile(places);
  if (found === undefined) return NO_POLICY;
  return { ...loadPolicy(found, places), needsFlag: found !== attempt(() => findPolicyFile(places)) };
}
