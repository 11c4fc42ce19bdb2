// Which threads are pinned in Codex. No rollout says so.
import { errorMessage } from '../../model/errors.js';
import { idInName } from '../../model/ids.js';
import { readSmallFile } from '../../system/trees.js';
import { stringsIn } from '../json-lines.js';
import { columnsOf, databaseOf, type Query, readDatabase, type Surroundings } from './database.js';

/** The migrations of Codex's database that brought pins, and then sections. */
const FIRST_WITH = { pins: 43, sections: 45 };
/** The same in every database. */
const PINNED_SECTION = '01984de2-8f74-7c91-a3b2-5c5e937cf318';

/** With a `problem`, any thread may be pinned. */
export type Pins = { pinned: Set<string> } | { problem: string };

export function pinnedThreads(root: string, places: Surroundings): Pins {
  try {
    const path = databaseOf(root, places);
    return { pinned: new Set([...(path === undefined ? [] : readDatabase(path, pinsIn)), ...desktopPins(root)]) };
  } catch (error) {
    return { problem: errorMessage(error) };
  }
}

/** A query fails where a later Codex has dropped a column. */
function pinsIn(query: Query): string[] {
  const [{ version } = {}] = query('SELECT max(version) AS version FROM _sqlx_migrations');
  if (typeof version !== 'number') throw new Error('its database has no version');
  if (version < FIRST_WITH.pins) return [];
  const idsWhere = (condition: string): string[] =>
    query(`SELECT id FROM threads WHERE ${condition}`).map(({ id }) => String(id));
  if (version < FIRST_WITH.sections) return idsWhere('is_pinned');
  if (query(`SELECT 1 FROM thread_sections WHERE id = '${PINNED_SECTION}'`).length === 0)
    throw new Error('its database has no section for pins');
  const byFlag = columnsOf(query, 'threads').includes('is_pinned') ? idsWhere('is_pinned') : [];
  return [...byFlag, ...idsWhere(`thread_section_id = '${PINNED_SECTION}'`)];
}

/** The desktop app kept its pins in a file of its own before the database had any. */
function desktopPins(root: string): string[] {
  const state = readSmallFile(`${root}/.codex-global-state.json`)?.toString() ?? '{}';
  return stringsIn((JSON.parse(state) as Record<string, unknown>)['pinned-thread-ids']).flatMap(
    (name) => idInName(name.toLowerCase()) ?? [],
  );
}
