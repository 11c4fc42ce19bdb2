// What stops an action before it is logged.
import { dirname } from 'node:path';
import { attempt } from '../model/errors.js';
import { isWithin } from '../model/paths.js';
import type { Action } from '../model/plan.js';
import { destinationOf, pathsChangedBy, subjectOf, takesAway } from '../model/step.js';
import type { JournalStep } from '../model/stored/audit.js';
import { parseRecordText } from '../model/stored/records.js';
import type { Mount } from '../system/mounts.js';
import { deviceOf, exists } from '../system/trees.js';
import type { PathSet } from './path-set.js';

/**
 * After a crash, a file that was in an action's way would look like that action's work. So the log says beforehand
 * which actions cannot start. `earlier` has the paths that earlier steps will change; these steps' paths are added.
 */
export function refusalOf(steps: readonly JournalStep[], earlier: PathSet, busy: PathSet): string | undefined {
  const waiting = pathsChangedBy(steps).find(busy.overlaps);
  if (waiting !== undefined) return `${waiting} waits for an interrupted action to be taken back`;
  const isKnown = (path: string, there: boolean): boolean =>
    !earlier.overlaps(path) && attempt(() => exists(path)) === there;
  for (const step of steps) {
    const destination = destinationOf(step);
    if (step.op === 'move' && isKnown(step.from, false)) return `${step.from} is gone`;
    if (destination !== undefined && isKnown(destination, true)) return `${destination} is in the way`;
    earlier.add(pathsChangedBy([step]));
  }
  return undefined;
}

/** What is mounted in a session's folder is not the session's, so it must be neither moved, copied away nor deleted. */
export function mountInTheWay(steps: readonly JournalStep[], mounts: readonly Mount[]): string | undefined {
  const leaving = steps.filter(takesAway).map(subjectOf);
  const mount = mounts.find(({ point }) => leaving.some((path) => isWithin(point, path)));
  return mount && `${mount.point} is a mount point; unmount it first`;
}

/** A scan only checks that some records exist, so their format is checked here, before they are erased. */
export function refuseNewerRecords({ steps }: Action): void {
  for (const step of steps) if (step.op === 'erase' && step.text) parseRecordText(step.text, step.path);
}

/** Whether the action writes to the disk that `folder` is on. Even a move to the trash writes a little. */
export function takesRoomBeside(folder: string, { steps }: Action, trashRoot: string): boolean {
  const device = deviceOf(folder);
  return steps.some((step) => {
    const written = step.op === 'trash' ? `${trashRoot}/entry` : step.op === 'period' ? step.path : destinationOf(step);
    return written !== undefined && deviceOf(dirname(written)) === device;
  });
}
