import { formatDuration, WEEK } from '../../model/units.js';
import type { Check } from '../check.js';

export const offline: Check = {
  summary: 'A profile or the vault is offline; a warning after a week',
  level: 'warn',
  run({ inventory: { profiles, vault }, now }) {
    const away = [
      ...profiles.flatMap(({ name, path, availability, offlineSince, marker }) =>
        availability === 'offline' ? { name: `The profile ${name}`, path, offlineSince, marker } : [],
      ),
      ...(vault.online ? [] : [{ ...vault, name: 'The vault', path: vault.root }]),
    ];
    return away.map(({ name, path, offlineSince = now, marker }) => ({
      level: now - offlineSince > WEEK ? undefined : 'info',
      message: `${name} (${path}) is offline${offlineSince < now ? `, and has been for ${formatDuration(now - offlineSince)}` : ''}.`,
      fix: marker.recorded
        ? `Plug in its disk. If the folder is a new one that replaces it, delete ${marker.recordPath}.`
        : 'Plug in its disk, or make the folder if it is new.',
    }));
  },
};
