import { isWithin, rebase } from '../paths.js';

/** A path from a former home, as it is in today's. Any other path stays. */
export function inTodaysHome(path: string, formerHomes: readonly string[], home: string): string {
  const former = isWithin(path, home) ? undefined : formerHomes.find((it) => isWithin(path, it));
  return former === undefined ? path : rebase(path, former, home);
}
