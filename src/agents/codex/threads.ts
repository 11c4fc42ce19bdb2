// A session is all the rollouts of a thread, with those of its subagents and the images of both.
import { UnwalkedItem, unlistableItem } from '../../inventory/snapshot.js';
import { compareText, groupBy, unique } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { type FileInfo, fileTree } from '../../model/files.js';
import type { Store } from '../../model/inventory.js';
import { lastSegment } from '../../model/paths.js';
import { type Item, itemOf } from '../../model/session.js';
import { fileAt } from '../../system/trees.js';
import type { ListedCopy } from '../listing.js';
import { FOLDER, IMAGES, SESSIONS } from './layout.js';
import { entriesOf, type RolloutFile, rolloutFilesIn } from './rollout-files.js';

type Rollout = RolloutFile & { file: FileInfo };

/** The thread that started the one whose first rollout this is. */
export type ParentOf = (thread: string, file: FileInfo) => string | undefined;

export function threadsIn(store: Store, parentOf: ParentOf): { copies: ListedCopy[]; blindSpots: string[] } {
  const { rollouts, blindSpots } = rolloutFilesIn(store);
  const seen = rollouts.flatMap((rollout): Rollout | [] => {
    const file = attempt(() => fileAt(rollout.path));
    if (!file) blindSpots.push(rollout.path);
    return file ? { ...rollout, file } : [];
  });
  const byThread = groupBy(seen.sort(oldestFirst), ({ thread }) => thread);
  const parents = new Map([...byThread].map(([thread, [{ file }]]) => [thread, parentOf(thread, file)]));
  const images = new Map(entriesOf(`${store.root}/${IMAGES}`, []).map((entry) => [entry.name, entry]));
  const imagesOf = (thread: string): Item | [] => {
    const slot = `${IMAGES}/${thread}`;
    return images.has(thread) ? new UnwalkedItem(`${store.root}/${slot}`, slot, 'keyed') : [];
  };
  const copies = [...groupBy(byThread.keys(), (thread) => topOf(thread, parents))].flatMap(([id, members]) => {
    const threads = unique([id, ...members]);
    const items = [
      ...threads.flatMap((thread) => itemsOf(byThread.get(thread) ?? [], thread === id)),
      ...threads.flatMap(imagesOf),
      // What cannot be seen may be a file of any thread, or a fork that needs it.
      ...blindSpots.slice(0, 1).map(unlistableItem),
    ];
    const transcript = items[0]?.files[0];
    return transcript ? { id, folder: FOLDER, transcript, items, behindLink: false } : [];
  });
  return { copies, blindSpots };
}

/** A subagent whose parent is not in the store is a session of its own. So is each of a circle. */
function topOf(thread: string, parents: ReadonlyMap<string, string | undefined>): string {
  const chain = new Set<string>();
  for (let at = thread; !chain.has(at);) {
    chain.add(at);
    const parent = parents.get(at);
    if (parent === undefined || !parents.has(parent)) return at;
    at = parent;
  }
  return thread;
}

/** A further form of one rollout, which Codex does not read, counts as retired. */
function itemsOf(rollouts: readonly Rollout[], isOwn: boolean): Item[] {
  return rollouts.map(({ file, slot, rollout }, at) => {
    const isRepeat = rollouts.findIndex((it) => it.rollout === rollout) < at;
    return itemOf(fileTree(file), slot, isRepeat ? 'retired' : isOwn ? 'transcript' : 'side');
  });
}

/** A thread's first file comes first even if the clock was set back. Of two forms, the plain one outside the archive does. */
function oldestFirst(a: Rollout, b: Rollout): number {
  const isFurther = ({ thread, rollout }: Rollout): number => Number(rollout !== thread);
  const isArchived = ({ slot }: Rollout): number => Number(!slot.startsWith(SESSIONS));
  return (
    isFurther(a) - isFurther(b) ||
    compareText(a.rollout, b.rollout) ||
    compareText(lastSegment(a.slot), lastSegment(b.slot)) ||
    isArchived(a) - isArchived(b)
  );
}
