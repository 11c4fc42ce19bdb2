// A timer's call, answered before the parser of the command line is loaded.
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { ownPlaces } from '../engine/own-places.js';
import { isSurelyIdle } from '../engine/unattended/idle.js';
import { expandHome } from '../model/paths.js';
import type { Environment } from '../model/places.js';

/** True only for a plain `apply --if-due` with surely nothing to do. All else takes the usual way. */
export async function isIdleTick(args: readonly string[], env: Environment): Promise<boolean> {
  const at = args.indexOf('--policy');
  const [first, second, ...more] = at < 0 ? args : args.toSpliced(at, 2);
  const named = at < 0 ? env.SESSIONCTL_POLICY || undefined : (args[at + 1] ?? '');
  if (first !== 'apply' || second !== '--if-due' || more.length > 0 || named === '') return false;
  const home = resolve(env.HOME || homedir());
  const places = ownPlaces(env, home);
  try {
    const policyFile = named === undefined ? undefined : resolve(expandHome(named, home));
    return await isSurelyIdle(policyFile, { ...places, stateDir: realpathSync.native(places.stateDir) });
  } catch {
    return false;
  }
}
