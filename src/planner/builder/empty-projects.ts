// A project folder goes with its last file.
import { groupBy } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import { folderOf, isWithin, isWithinAny } from '../../model/paths.js';
import type { Action } from '../../model/plan.js';
import { destinationOf, subjectOf, takesAway } from '../../model/step.js';

function projectFolderOf(path: string, { profiles }: Inventory): string | undefined {
  const projects = profiles.find(({ store }) => isWithin(path, store.projects))?.store.projects;
  const end = projects === undefined ? -1 : path.indexOf('/', projects.length + 1);
  return end < 0 ? undefined : path.slice(0, end);
}

export function projectFoldersWrittenBy(actions: readonly Action[], inventory: Inventory): Set<string> {
  const destinations = actions.flatMap(({ steps }) => steps.flatMap((step) => destinationOf(step) ?? []));
  return new Set(destinations.flatMap((path) => projectFolderOf(path, inventory) ?? []));
}

/** What the actions write, and no later step takes away again. */
function lastingArrivals(actions: readonly Action[]): string[] {
  const [takenLater, lasting] = [new Set<string>(), [] as string[]];
  for (const step of actions.flatMap(({ steps }) => steps).reverse()) {
    const path = destinationOf(step);
    if (path !== undefined && !isWithinAny(path, takenLater)) lasting.push(path);
    if (takesAway(step)) takenLater.add(subjectOf(step));
  }
  return lasting;
}

/** Has the last action that takes from a project folder remove it, with its empty folders, if no file is left there. */
export function vacateEmptiedProjects(actions: readonly Action[], inventory: Inventory): void {
  const removals = actions.flatMap((action) =>
    action.steps.filter(takesAway).map((step) => ({ action, path: subjectOf(step) })),
  );
  const taken = new Set(removals.map(({ path }) => path));
  const isTaken = (path: string): boolean => isWithinAny(path, taken);
  const linked = inventory.profiles.flatMap(({ linkTargets = [] }) => linkTargets);
  const inUse = new Set([...lastingArrivals(actions).map((path) => projectFolderOf(path, inventory)), ...linked]);
  for (const { inProfile } of inventory.sessions)
    if (inProfile && !taken.has(inProfile.transcript.path)) inUse.add(folderOf(inProfile.transcript.path));

  for (const [folder, group] of groupBy(removals, ({ path }) => projectFolderOf(path, inventory))) {
    if (folder === undefined || inUse.has(folder)) continue;
    // The run itself may make the folder, for a copy that it then archives.
    const tree = inventory.probes.treeAt(folder) ?? { files: [], folders: [folder], problem: undefined };
    if (tree.problem !== undefined || !tree.files.every(({ path }) => isTaken(path))) continue;
    const { action } = group.at(-1) ?? group[0];
    action.vacate = [...(action.vacate ?? []), ...tree.folders.filter((path) => !isTaken(path))];
  }
}
