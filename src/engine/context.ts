import { homedir, hostname } from 'node:os';
import { resolve } from 'node:path';
import { attempt, UserError } from '../model/errors.js';
import { shellQuote } from '../model/paths.js';
import type { Environment, Places } from '../model/places.js';
import { NO_POLICY, type Policy } from '../model/policy.js';
import type { Progress } from '../model/stored/saved-state.js';
import { PLAIN_PROGRAM, quoted, text } from '../model/wording/text.js';
import { loadPolicy } from '../policy/load.js';
import { findPolicyFile } from '../policy/locate.js';
import { pinnedIdsIn } from '../state/saved-state.js';
import { StateReader } from '../state/store.js';
import { localHostName } from '../system/host-name.js';
import { realPathOf } from '../system/trees.js';
import { resolvePlaces } from './places.js';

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
  return { ...(found === undefined ? NO_POLICY : loadPolicy(found, places)), program: programAt(found, places) };
}

/** How a printed command has to start to use that policy file. */
export function programAt(file: string | undefined, places: Places): string {
  const program = shellQuote(places.launcher ?? PLAIN_PROGRAM);
  if (file === undefined) return program;
  const isFoundAnyway = !places.hasPolicyVariable && file === attempt(() => findPolicyFile(places));
  return isFoundAnyway ? program : `${program} --policy ${shellQuote(file)}`;
}

export function requirePolicyFile({ file }: Policy): string {
  if (file === undefined) throw new UserError(text`there is no policy yet: ${quoted('init')} writes one`);
  return file;
}

export function hasPins(places: Places): boolean {
  return pinnedIdsIn(new StateReader(places)).size > 0;
}

/** Our folders on this machine, with links resolved: the executor refuses a path that leads through a link. */
export function placesOf(env: Environment): Places {
  const os = process.platform === 'darwin' ? 'macos' : 'linux';
  const places = resolvePlaces(env, {
    home: resolve(env.HOME || homedir()),
    host: hostname(),
    localHost: localHostName(),
    os,
  });
  return { ...places, dataDir: realPathOf(places.dataDir), stateDir: realPathOf(places.stateDir) };
}
