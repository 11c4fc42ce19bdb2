// The forks that Codex has made in the last days, for the check just before their base goes.
import { attempt } from '../../model/errors.js';
import type { Store } from '../../model/inventory.js';
import { DAY } from '../../model/units.js';
import { namesIn } from '../../system/trees.js';
import type { Fork } from '../agent.js';
import { parseRolloutName } from './file-names.js';
import { headerOf } from './transcript/header.js';

/** A rollout is filed under its local date, which can be tomorrow's in UTC. A plan may have waited at a prompt for days. */
const DAYS_BACK = [-1, 0, 1, 2, 3, 4];

export function watchForks({ projects }: Store): () => Fork[] {
  // Every removal asks, and a first line never changes once it can be read.
  const bases = new Map<string, { rollout: string } | undefined>();
  const forkAt = (folder: string, name: string): Fork | [] => {
    const [path, part] = [`${folder}/${name}`, parseRolloutName(name)?.rollout];
    if (part === undefined) return [];
    if (!bases.has(path)) attempt(() => bases.set(path, headerOf(path).base));
    const base = bases.get(path)?.rollout;
    return base === undefined ? [] : { part, base };
  };
  return () =>
    DAYS_BACK.flatMap((days) => {
      const date = new Date(Date.now() - days * DAY).toISOString().slice(0, 10);
      const folder = `${projects}/${date.replaceAll('-', '/')}`;
      return namesIn(folder).flatMap((name) => forkAt(folder, name));
    });
}
