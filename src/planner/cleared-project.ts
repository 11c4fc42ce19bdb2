// When `clear` takes a whole project for good, what its earlier sessions left goes too.
import type { Erasure } from '../actions/erase-leftovers.js';
import { idsSomewhere, type Prompt } from '../actions/forget-prompts.js';
import { changesOf, newAction } from '../actions/new-action.js';
import { idInName } from '../model/ids.js';
import { sumBy, unique } from '../model/collections.js';
import { type Inventory, primaryOf } from '../model/inventory.js';
import { folderOf, lastSegment } from '../model/paths.js';
import type { Draft } from '../model/plan.js';
import { mainCopy, type Session } from '../model/session.js';
import { count } from '../model/units.js';

/** A project of which `clear` takes every session. */
export interface ClearedProject {
  folder: string;
  /** Whether a folder, as a client recorded it, is the project's. */
  has: (recorded: string) => boolean;
  /** With `--profile`. */
  profile: string | undefined;
}

export interface EarlierTraces {
  project: ClearedProject;
  /** The names of its project folders, except those that also hold a session that stays. */
  filedUnder: ReadonlySet<string>;
  /** Its sessions that went earlier. */
  ids: string[];
  /** Their lines, and the project's lines that record no session. */
  prompts: readonly Prompt[];
}

interface Clearing {
  /** Of every project. */
  prompts: readonly Prompt[];
  deleted: readonly Session[];
  staying: readonly Session[];
}

export function earlierTracesOf(project: ClearedProject, clearing: Clearing, inventory: Inventory): EarlierTraces {
  const { prompts, deleted, staying } = clearing;
  const isWanted = (name: string): boolean => [undefined, primaryOf(inventory, name)].includes(project.profile);
  const typedThere = new Set(prompts.filter((it) => project.has(it.project) && isWanted(it.history.profile)));
  const directories = unique([project.folder, ...[...typedThere].map((prompt) => prompt.project)]);
  const filedUnder = new Set([
    ...directories.map((directory) => inventory.probes.folderFor(directory)),
    ...deleted.flatMap((session) => (project.has(session.cwd ?? '') ? mainCopy(session).folder || [] : [])),
  ]);
  // The client gives `/a/b-c` and `/a/b/c` the same folder name.
  for (const session of staying) filedUnder.delete(mainCopy(session).folder);

  const filesById = [
    ...[...inventory.leftovers, ...(inventory.vaultLeftovers ?? [])].flatMap(({ id, profile, item }) =>
      id !== undefined && isWanted(profile) ? item.path : [],
    ),
    // A sweep's entry records no profile.
    ...(project.profile === undefined ? inventory.trash.entries() : []).flatMap(({ paths }) =>
      paths.map(({ from }) => from),
    ),
  ];
  // A script's run leaves no line in the history, so only the folder of its files shows its project.
  const typedAnywhere = new Set(prompts.map(({ id }) => id));
  const scripted = filesById
    .filter((path) => filedUnder.has(lastSegment(folderOf(path))))
    .map(idInName)
    .filter((id) => !typedAnywhere.has(id));

  const somewhere = idsSomewhere(inventory);
  const candidates = [...[...typedThere].map(({ id }) => id), ...scripted];
  const ids = new Set(candidates.flatMap((id) => (id === undefined || somewhere.has(id) ? [] : id)));
  const goes = (prompt: Prompt): boolean => (prompt.id === undefined ? typedThere.has(prompt) : ids.has(prompt.id));
  return { project, filedUnder, ids: [...ids], prompts: prompts.filter(goes) };
}

/** `deletions` are those of the project's sessions. */
export function earlierTracesAction(
  { ids, prompts }: EarlierTraces,
  erasure: Erasure,
  deletions: readonly Draft[],
): Draft {
  const what =
    prompts.length > 0 ? count(prompts.length, 'earlier prompt') : `traces of ${count(ids.length, 'earlier session')}`;
  return newAction({
    type: 'forget',
    reason: `${what} of the project`,
    bytes: sumBy(prompts, ({ bytes }) => bytes) + erasure.bytes,
    effect: 'freed',
    steps: erasure.steps,
    guards: (['sessionless', 'idle'] as const).map((check) => ({ check, ids })),
    awaits: changesOf(deletions),
  });
}
