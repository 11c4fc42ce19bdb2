// `safety.pruneEvery`: rules prune in batches, so that a nightly run does not send a message for each session.
import { weakMemoize } from '../model/collections.js';
import type { TrashIndex } from '../model/stored/trash.js';
import { formatDay } from '../model/units.js';
import type { Held } from './holds.js';
import type { PlanInput } from './world.js';

const lastPruneIn = weakMemoize((trash: TrashIndex): number => {
  const last = trash.entries().findLast(({ action, rule }) => action === 'prune' && rule !== null);
  return last ? Date.parse(last.time) : -Infinity;
});

/** The time from which rules may prune to the trash again. */
export function nextPruneAt({ policy: { safety }, inventory }: PlanInput): number {
  return safety.pruneEvery === undefined ? -Infinity : lastPruneIn(inventory.trash) + safety.pruneEvery;
}

export function heldForNextPrune(input: PlanInput): Held | undefined {
  const time = nextPruneAt(input);
  return input.now < time ? { hold: 'next-prune', reason: `due to be pruned, from ${formatDay(time)} on` } : undefined;
}
