// The profile that `handoff` takes a named session from, when no source is given.
import { unique } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import { findNamed, fitsWord, requireProfile } from '../../planner/commands/find-session.js';
import type { Survey } from '../survey.js';

/** Undefined stands for the active profile, which comes first. A backup comes last. */
export function impliedSource(word: string, to: string, { inventory, backups }: Survey): string | undefined {
  const target = requireProfile(inventory, to).name;
  const active = inventory.profiles.find((it) => it.active)?.primary;
  const elsewhere = inventory.sessions.filter(({ profile }) => profile !== target);
  if (elsewhere.filter(fitsWord(word)).some(({ profile }) => profile === active)) return undefined;
  const holders = unique(findNamed(elsewhere, word).map(({ profile }) => profile));
  const inUse = holders.filter((name) => !backups.has(name));
  const sources = inUse.length > 0 ? inUse : holders;
  if (sources.length > 1) throw new UserError(`"${word}" is in ${sources.join(' and ')}: -s names the source`);
  return sources[0];
}
