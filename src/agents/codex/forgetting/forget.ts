// Removes what Codex keeps of deleted threads: typed prompts, names, and the rows of its databases.
import { groupBy, unique } from '../../../model/collections.js';
import { errorMessage } from '../../../model/errors.js';
import { folderOf, lastSegment } from '../../../model/paths.js';
import type { Places } from '../../../model/places.js';
import type { Notice } from '../../../model/plan.js';
import type { ForgetStep } from '../../../model/step.js';
import { notice } from '../../../report/notices/index.js';
import { exists, statusOf } from '../../../system/trees.js';
import type { Forgotten } from '../../agent.js';
import { parseLine } from '../../json-lines.js';
import { databaseOf } from '../database.js';
import { codexHomes } from '../homes.js';
import { openThreads } from '../locks.js';
import { rolloutFilesIn } from '../rollout-files.js';
import { NAME_INDEX } from '../thread-names.js';
import { headerOf } from '../transcript/header.js';
import { deleteThreads } from './app-server.js';
import { removeLines } from './edit-lines.js';
import { HISTORY_FILE, parseHistoryLine } from './history.js';
import { type Edge, familiesBy, type Rows, rowsOf } from './rows.js';

/** An edit that fails is tried again by the next run. Rows that Codex does not delete are named once instead. */
export async function forget(steps: readonly ForgetStep[], places: Places): Promise<Forgotten> {
  const forgotten: Forgotten = { errors: new Map(), notices: [] };
  for (const [path, own] of groupBy(steps, (step) => step.path)) {
    const ids = unique(own.flatMap((step) => step.ids));
    try {
      if (lastSegment(path) === HISTORY_FILE) forgetPrompts(path, own);
      else if (lastSegment(path) === NAME_INDEX) forgetNames(path, ids);
      else forgotten.notices.push(...(await forgetRows(path, ids, places)));
    } catch (error) {
      forgotten.errors.set(path, error);
    }
  }
  return forgotten;
}

function forgetPrompts(path: string, steps: readonly ForgetStep[]): void {
  const limits = groupBy(
    steps.flatMap(({ ids, until = Infinity }) => ids.map((id) => ({ id, until }))),
    ({ id }) => id,
  );
  removeLines(path, (bytes) => {
    const { id = '', time = 0 } = parseHistoryLine(bytes) ?? {};
    return limits.get(id)?.some(({ until }) => time <= until) === true;
  });
}

/** A step may be carried out by a later run, and a thread can have come back by then. */
function forgetNames(path: string, ids: readonly string[]): void {
  const going = new Set<unknown>(ids);
  for (const { thread } of rolloutFilesIn(codexHomes.open(folderOf(path))).rollouts) going.delete(thread);
  removeLines(path, (line) => going.has(parseLine(line)?.id), `${path}.lock`);
}

async function forgetRows(path: string, wanted: readonly string[], places: Places): Promise<Notice[]> {
  const root = folderOf(path);
  const causes = new Map<string, string>();
  try {
    const [database, rows] = [databaseOf(root, places), rowsOf(root, places)];
    const ids = wanted.filter((id) => rows.paths.has(id));
    if (database === undefined || ids.length === 0) return [];
    const isInUse = usesIn(root, rows);
    for (const id of ids.filter(isInUse)) causes.set(id, 'it or a subagent of it is open, or has a file');
    const free = ids.filter((id) => !causes.has(id));
    const refusals = free.length > 0 ? await deleteThreads(free, { root, database }, places) : undefined;
    // A subagent that went with its parent is refused too, so only the database tells what is left.
    const left = rowsOf(root, places).paths;
    for (const id of free.filter((it) => left.has(it))) causes.set(id, refusals?.get(id) ?? 'Codex did not delete it');
  } catch (error) {
    for (const id of wanted) causes.set(id, errorMessage(error));
  }
  return [...groupBy(causes, ([id, cause]) => cause.replaceAll(id, 'ID'))].map(([cause, stay]) =>
    notice('thread-records-stay', { path, ids: stay.map(([id]) => id), cause }),
  );
}

/** Codex deletes a thread's descendants with it, files included. Throws when there may be one that cannot be seen. */
function usesIn(root: string, { paths, edges }: Rows): (id: string) => boolean {
  const { rollouts, blindSpots, unknown } = rolloutFilesIn(codexHomes.open(root));
  const [unseen] = [...blindSpots, ...unknown];
  if (unseen !== undefined) throw new Error(`${unseen} may be a subagent's`);
  const byHeaders = rollouts.flatMap(({ path, thread }): Edge[] => {
    const parent = statusOf(path)?.size === 0 ? undefined : parentOf(path);
    return parent === undefined ? [] : [[parent, thread]];
  });
  const familyOf = familiesBy([...edges, ...byHeaders]);
  const living = new Set([...rollouts.map(({ thread }) => thread), ...openThreads([root]).map((it) => it.sessionId)]);
  // The database of a home that was copied still points into the original.
  const hasStoredFile = (path: string | undefined): boolean =>
    path !== undefined && (exists(path) || exists(`${path}.zst`));
  return (id) => familyOf(id).some((member) => living.has(member) || hasStoredFile(paths.get(member)));
}

function parentOf(path: string): string | undefined {
  try {
    return headerOf(path).parent;
  } catch (cause) {
    throw new Error(`${path} cannot be read, and may be a subagent's`, { cause });
  }
}
