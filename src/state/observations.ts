import { unique } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import { hasLostItsFolder, lossOf, projectsOf } from '../model/session.js';
import type { StoredRecords } from '../model/stored/record-types.js';
import type { Clock, Observations, SeenNames } from '../model/stored/saved-state.js';

export function observationsIn(
  record: StoredRecords['observations'] = {},
  { seenAt: now, jumpedAt }: Clock,
): Observations {
  const { scannedAt, missingSince = {}, missed = [], offlineSince = {}, vaults = {}, names } = record;
  const believed = (since: number): number => Math.min(now, Math.max(since, jumpedAt ?? since));
  return {
    scannedAt,
    clockJumpedAt: jumpedAt,
    missingSince: Object.fromEntries(
      Object.entries(missingSince).map(([project, since]) => [project, believed(since)]),
    ),
    missed,
    offlineSince,
    vaults,
    names: { links: [], worktrees: [], homes: [], identities: {}, ...names },
  };
}

export function observationsAfter(
  before: Observations,
  { sessions, profiles, vault, exports, seenNames }: Inventory & { seenNames: () => SeenNames },
  now: number,
): Observations {
  const since = (keys: readonly string[], known: Record<string, number>): Record<string, number> =>
    Object.fromEntries(keys.map((key) => [key, known[key] ?? now]));
  const missing = sessions.flatMap((session) => (session.directory === 'deleted' ? projectsOf(session) : []));
  const offline = [
    ...profiles.flatMap(({ availability, path }) => (availability === 'offline' ? path : [])),
    ...(exports?.everyFolder().flatMap(({ online, path }) => (online ? [] : path)) ?? []),
  ];
  return {
    scannedAt: now,
    missingSince: since(missing, before.missingSince),
    missed: unique(sessions.filter(hasLostItsFolder).map(lossOf)),
    offlineSince: since(vault.online ? offline : [...offline, vault.root], before.offlineSince),
    vaults: vault.marker.otherWriter === undefined ? { [vault.root]: now, ...before.vaults } : before.vaults,
    names: seenNames(),
  };
}
