// A plan is named after a slug that only the transcripts record, so it finds its sessions after they are read.
import { groupBy } from '../../model/collections.js';
import type { Leftover } from '../../model/inventory.js';
import { lastSegment } from '../../model/paths.js';
import type { Copy } from '../../model/session.js';
import { UnwalkedItem } from '../../inventory/snapshot.js';
import type { Pair } from '../listing.js';
import { addItem } from './listing.js';
import { planSlot } from './slots.js';
import type { Reading } from '../reading.js';

/** Gives each plan to the sessions of its profile that record its slug. Returns the leftovers that remain. */
export function assignPlans(
  leftovers: readonly Leftover[],
  pairs: readonly Pair[],
  readingOf: (copy: Copy) => Reading | undefined,
): Leftover[] {
  const bySlug = groupBy(
    pairs.flatMap(
      ({ profile, inProfile: copy }) =>
        (copy && readingOf(copy)?.slugs?.map((slug) => ({ key: `${profile.name}/${slug}`, copy }))) ?? [],
    ),
    ({ key }) => key,
  );
  return leftovers.filter(({ profile, slug, item: { path } }) => {
    const owners = slug === undefined ? undefined : bySlug.get(`${profile}/${slug}`);
    for (const { copy } of owners ?? []) {
      const slot = planSlot(copy.id, lastSegment(path));
      if (copy.items.every((item) => item.slot !== slot)) addItem(new UnwalkedItem(path, slot, 'keyed'), copy);
    }
    return owners === undefined;
  });
}
