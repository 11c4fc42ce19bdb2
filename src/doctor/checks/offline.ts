import { unique } from '../../model/collections.js';
import { exportRulesOf } from '../../model/policy.js';
import { formatDuration, WEEK } from '../../model/units.js';
import { accessAdvice, offlineCause } from '../../model/wording/offline.js';
import { otherWriterNotice } from '../../planner/machine-notices.js';
import { type Check, type Observation, observationOf } from '../check.js';

export const offline: Check = {
  summary: 'A profile, the vault or an export folder is offline; a warning after a week',
  level: 'warn',
  needsNoStore: true,
  run({ policy, inventory: { profiles, vault, exports }, now }) {
    const folders = unique(exportRulesOf(policy).flatMap(({ to }) => exports?.folderAt(to) ?? []));
    const taken = otherWriterNotice(vault);
    const away = [
      ...profiles.flatMap(({ name, path, availability, offlineSince, marker }) =>
        availability === 'offline' ? { name: `The profile ${name}`, path, offlineSince, marker } : [],
      ),
      ...(vault.online || taken ? [] : [{ ...vault, name: 'The vault', path: vault.root }]),
      ...folders.flatMap((it) => (it.online ? [] : { ...it, name: 'The export folder' })),
    ];
    const unlisted = profiles
      .filter(({ availability }) => availability === 'unlisted')
      .map(({ name, path }): Observation => ({
        level: 'info',
        message: `The profile ${name} (${path}) is known only from the archive, so no rule retains its new sessions.`,
        fix: 'If it is in use, declare it under "profiles" in the policy.',
      }));
    const missed = away.map(({ name, path, offlineSince = now, marker }): Observation => ({
      level: now - offlineSince > WEEK || marker.denial !== undefined ? undefined : 'info',
      message: `${name} (${path}) is offline${offlineSince < now ? `, and has been for ${formatDuration(now - offlineSince)}` : ''}${offlineCause(marker)}.`,
      fix:
        accessAdvice(marker) ??
        (marker.recorded
          ? `Plug in its disk. If the folder is a new one that replaces it, delete ${marker.recordPath}.`
          : 'Plug in its disk, or make the folder if it is new.'),
    }));
    return [...(taken ? [{ ...observationOf(taken), level: 'error' as const }] : []), ...missed, ...unlisted];
  },
};
