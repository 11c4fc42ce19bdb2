// A project folder goes with its last file.
import { NAMINGS } from '../../agents/names.js';
import type { Inventory } from '../../model/inventory.js';
import { folderOf, isWithin, isWithinAny } from '../../model/paths.js';
import type { Draft } from '../../model/plan.js';
import { destinationOf, subjectOf, takesAway } from '../../model/step.js';

function projectFolderOf(path: string | undefined, { profiles }: Inventory): string | undefined {
  if (path === undefined) return undefined;
  const projects = profiles.find(({ agent, store }) => NAMINGS[agent].projects && isWithin(path, store.projects))?.store
    .projects;
  const end = projects === undefined ? -1 : path.indexOf('/', projects.length + 1);
  return end < 0 ? undefined : path.slice(0, end);
}

export function projectFoldersWrittenBy(drafts: readonly Draft[], inventory: Inventory): string[] {
  return drafts.flatMap(({ steps }) => steps.flatMap((step) => projectFolderOf(destinationOf(step), inventory) ?? []));
}

/** By the last draft that takes from a project folder in which no file is left: that folder, and its empty ones. */
export function emptiedProjects(drafts: readonly Draft[], inventory: Inventory): Map<Draft, string[]> {
  const taken = new Set<string>();
  const lastTakers = new Map<string, Draft>();
  const inUse = new Set(inventory.profiles.flatMap(({ linkTargets = [] }) => linkTargets));
  // From the end, so that `taken` tells whether a later step takes a new file away again.
  for (const draft of drafts.toReversed()) {
    for (const step of draft.steps.toReversed()) {
      const written = projectFolderOf(destinationOf(step), inventory);
      if (written !== undefined && !isWithinAny(destinationOf(step) ?? '', taken)) inUse.add(written);
      const left = takesAway(step) ? projectFolderOf(subjectOf(step), inventory) : undefined;
      if (left === undefined) continue;
      taken.add(subjectOf(step));
      if (!lastTakers.has(left)) lastTakers.set(left, draft);
    }
  }
  for (const { inProfile } of lastTakers.size > 0 ? inventory.sessions : [])
    if (inProfile && !taken.has(inProfile.transcript.path)) inUse.add(folderOf(inProfile.transcript.path));

  const emptied = new Map<Draft, string[]>();
  for (const [folder, draft] of lastTakers) {
    const folders = inUse.has(folder) ? [] : foldersLeftEmpty(folder, taken, inventory);
    if (folders.length > 0) emptied.set(draft, [...(emptied.get(draft) ?? []), ...folders]);
  }
  return emptied;
}

/** None if a file stays. */
function foldersLeftEmpty(folder: string, taken: ReadonlySet<string>, { probes }: Inventory): string[] {
  const paths = probes.namesIn(folder)?.map((name) => `${folder}/${name}`);
  const rest = paths?.flatMap((path) => (taken.has(path) ? [] : (probes.treeAt(path) ?? [])));
  const isTaken = (path: string): boolean => isWithinAny(path, taken);
  if (!rest?.every(({ problem, files }) => problem === undefined && files.every(({ path }) => isTaken(path))))
    return [];
  return [folder, ...rest.flatMap(({ folders }) => folders.filter((path) => !isTaken(path)))];
}
