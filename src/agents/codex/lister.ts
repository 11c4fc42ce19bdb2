// One scan of Codex's homes.
import { UnwalkedItem } from '../../inventory/snapshot.js';
import { memoize } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { isForeignName } from '../../model/foreign-names.js';
import { idNamedBy } from '../../model/ids.js';
import type { Leftover, Profile } from '../../model/inventory.js';
import { folderOf, lastSegment } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import { mainCopy, type Session, transcriptsIn } from '../../model/session.js';
import { Cache, versionOf } from '../../system/cache.js';
import { leadsThroughLink } from '../../system/trees.js';
import type { Lister, ListerSetting } from '../listing.js';
import { textsOf } from './forgetting/probes.js';
import { CACHES } from './layout.js';
import { openThreads } from './locks.js';
import { threadNames } from './thread-names.js';
import { pinnedThreads } from './pins.js';
import { entriesOf } from './rollout-files.js';
import { type ParentOf, threadsIn } from './threads.js';
import { baseOf, headerOf } from './transcript/header.js';
import { listVault } from './vault-listing.js';

export function listerFor(setting: ListerSetting): Lister {
  const { profiles, places, onListed } = setting;
  const parents = new Cache<[version: string, parent: string | null]>(`${places.cacheDir}/parents`);
  const parentOf: ParentOf = (_, file) => {
    const [folder, name] = [folderOf(file.path), lastSegment(file.path)];
    const [version, known] = parents.get(folder, name) ?? [];
    if (version === versionOf(file)) return known ?? undefined;
    // A rollout that cannot be read is a session of its own, and is held.
    const parent = attempt(() => headerOf(file.path).parent ?? null);
    if (parent !== undefined) parents.set(folder, name, [versionOf(file), parent]);
    return parent ?? undefined;
  };
  return {
    listProfile(profile) {
      const { copies, blindSpots } = threadsIn(profile.store, parentOf);
      onListed?.(copies.length);
      return { copies, blindSpots, leftovers: cachesIn(profile), linkTargets: [] };
    },
    listVault: (profile) => listVault(profile, parentOf, setting),
    settle(found) {
      parents.save();
      return found;
    },
    complete(sessions) {
      const annotate = namesAndPinsOf(profiles, places);
      sessions.forEach(annotate);
      sessions.filter(({ unreadable }) => unreadable !== undefined).forEach(noteBases);
      return { texts: textsOf(profiles, places), annotate };
    },
  };
}

/** A fork that cannot be read has no facts, but Codex may still resume it, and then needs its base. */
function noteBases(session: Session): void {
  const named = transcriptsIn(mainCopy(session)).flatMap(({ path }) => attempt(() => baseOf(path)) ?? []);
  const bases = named.filter((base) => !session.parts?.includes(base));
  if (bases.length > 0) session.bases ??= bases;
}

function cachesIn({ name: profile, store: { root }, clientHasRun }: Profile): Leftover[] {
  if (clientHasRun === false) return [];
  const open = new Set(openThreads([root]).map(({ sessionId }) => sessionId));
  return CACHES.filter(({ folder }) => !leadsThroughLink(`${root}/${folder}`)).flatMap(({ folder, names }) =>
    entriesOf(`${root}/${folder}`, []).flatMap((entry): Leftover | [] => {
      const mentions = idNamedBy(entry.name);
      if (!names.test(entry.name) || isForeignName(entry.name) || entry.isSymbolicLink()) return [];
      if (open.has(mentions ?? '')) return [];
      const slot = `${folder}/${entry.name}`;
      const item = new UnwalkedItem(`${root}/${slot}`, slot, 'keyed', entry.isDirectory());
      return { profile, area: folder, id: undefined, mentions, cache: true, item };
    }),
  );
}

/** Codex keeps both apart from the rollouts, also once those are gone. What one home says counts for every copy. */
function namesAndPinsOf(profiles: readonly Profile[], places: Places): (session: Session) => void {
  const recordsOf = memoize(({ availability, store: { root } }: Profile) => {
    if (availability !== 'online') return {};
    const pins = pinnedThreads(root, places);
    return { names: threadNames(root), pins: 'pinned' in pins ? pins.pinned : undefined };
  });
  return (session) => {
    const home = profiles.find(({ name }) => name === session.profile);
    if (!home) return;
    const own = recordsOf(home);
    const all = [own, ...profiles.map(recordsOf)];
    const name = all.flatMap(({ names }) => names?.get(session.id) ?? [])[0];
    session.title = name ?? session.title;
    // Codex names threads by itself, and nothing tells such a name from a person's.
    if (name !== undefined || !own.names || session.named) session.named = undefined;
    const isPinned = all.some(({ pins }) => session.parts?.some((thread) => pins?.has(thread)));
    session.pinnedThread = isPinned || (own.pins ? undefined : 'unknown');
  };
}
