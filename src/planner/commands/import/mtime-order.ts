// The client continues a project's session with the newest mtime, and lists them by it. A session that its cleanup would
// soon take gets a fresh one, so the later sessions of its project must get one too, after it.
import { daysInForce, expiresSoon } from '../../../actions/builtin-cleanup-dates.js';
import { unique } from '../../../model/collections.js';
import type { Profile } from '../../../model/inventory.js';
import type { Portable } from '../../../model/portable.js';
import { idOf } from '../../../model/session.js';

/** An id with several copies goes by its newest. */
export function idsOldestFirst(portables: readonly Portable[]): string[] {
  const copies = portables.map(({ copy }) => copy).sort((a, b) => b.transcript.mtimeMs - a.transcript.mtimeMs);
  return unique(copies.map(idOf)).reverse();
}

/** Gives the test of whether a session shares its project folder with one that gets fresh mtimes. */
export function refreshedAmong(
  portables: readonly Portable[],
  targets: ReadonlyMap<string, Profile>,
  now: number,
): (portable: Portable) => boolean {
  const folderOf = ({ copy }: Portable): string => `${copy.profile}/${copy.folder}`;
  const isDue = ({ copy, isArchived, files }: Portable): boolean => {
    const target = isArchived ? undefined : targets.get(copy.profile);
    return (
      target !== undefined &&
      expiresSoon(
        files.map(({ file }) => file),
        daysInForce(target.cleanup),
        now,
      )
    );
  };
  const folders = new Set(portables.filter(isDue).map(folderOf));
  return (portable) => folders.has(folderOf(portable));
}
