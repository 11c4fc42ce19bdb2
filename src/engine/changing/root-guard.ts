import { statSync } from 'node:fs';
import { attempt, Refusal } from '../../model/errors.js';
import type { Places } from '../../model/places.js';

/** As under `sudo -E`. What root wrote there, neither the owner's client nor the owner's next run could read. */
export function isRootInOthersHome({ home }: Places): boolean {
  return process.geteuid?.() === 0 && (attempt(() => statSync(home).uid) ?? 0) !== 0;
}

export function refuseOthersHome(places: Places): void {
  if (!isRootInOthersHome(places)) return;
  throw new Refusal(
    `${places.home} belongs to another user, who could not read the files that root would leave there. Run sessionctl as that user.`,
  );
}
