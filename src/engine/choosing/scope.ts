// The flags that narrow a listing or a search.
import { UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { SessionCopy } from '../../model/session-copy.js';
import type { Origin, Session } from '../../model/session.js';
import { isListedUnder, profileFilter, requireProfile } from '../../planner/commands/find-session.js';
import { parseMoment } from '../../policy/moments.js';
import { matchesText } from '../../rules/matchers/globs.js';

export interface ScopeOptions {
  /** Only the sessions that were started in this folder. */
  dir?: string;
  /** By default the active one, unless `allProfiles`. */
  profile?: string;
  allProfiles?: boolean;
  branch?: string;
  origin?: Origin[];
  /** Of the last message: a date, or a time ago such as `7d`. */
  since?: string;
  until?: string;
}

interface Scope {
  has: (session: Session) => boolean;
  /** Reads nothing. For the trash it goes by the index, which says less than the transcript does. */
  mayHave: (copy: SessionCopy) => boolean;
}

export function periodOf({ since, until }: ScopeOptions, now: number): [from: number, to: number] {
  const from = since === undefined ? -Infinity : parseMoment(since, now, 'start', -1);
  const to = until === undefined ? Infinity : parseMoment(until, now, 'end', -1);
  if (from > to) throw new UserError(`--since ${since ?? ''} is later than --until ${until ?? ''}`);
  return [from, to];
}

/** Each agent has an active profile. */
function activeFilter(inventory: Inventory): (copy: { profile: string }) => boolean {
  const others = inventory.profiles.flatMap(({ active, primary }) => (active ? primary : []));
  const names = [requireProfile(inventory).name, ...others];
  return ({ profile }) => names.includes(profile);
}

export function scopeOf(options: ScopeOptions, [from, to]: [number, number], inventory: Inventory): Scope {
  const { dir, allProfiles, profile, branch, origin } = options;
  const isInProfile =
    profile === undefined && !allProfiles ? activeFilter(inventory) : profileFilter(inventory, profile);
  const folder = dir === undefined ? undefined : inventory.probes.resolveProject(dir);
  const has = (session: Session): boolean =>
    isInProfile(session) &&
    session.lastActive >= from &&
    session.lastActive <= to &&
    (folder === undefined || isListedUnder(session, folder)) &&
    (branch === undefined || (session.branch !== undefined && matchesText([branch], session.branch, false))) &&
    (!origin || origin.some((it) => it === session.origin));
  const mayBeOfFolder = (project: string | null): boolean =>
    folder === undefined || (project !== null && isWithin(folder, project));
  return {
    has,
    mayHave: (copy) => (copy.trashed ? isInProfile(copy) && mayBeOfFolder(copy.trashed.project) : has(copy.session())),
  };
}
