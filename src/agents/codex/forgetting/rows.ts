// Which threads Codex's database has, and which of them Codex deletes together.
import { groupBy } from '../../../model/collections.js';
import { idInName } from '../../../model/ids.js';
import { columnsOf, databaseOf, readDatabase, type Surroundings } from '../database.js';

/** What a step calls the databases, wherever they are. */
export const DATABASE = 'state_5.sqlite';

export type Edge = [parent: string, child: string];

export interface Rows {
  /** Each thread's rollout, by the path that Codex has stored. */
  paths: Map<string, string>;
  edges: Edge[];
}

/** Throws when the database cannot be read. */
export function rowsOf(root: string, places: Surroundings): Rows {
  const database = databaseOf(root, places);
  if (database === undefined) return { paths: new Map(), edges: [] };
  return readDatabase(database, (query) => {
    const hasAttached = columnsOf(query, 'threads').includes('attached_thread_parent_id');
    const threads = query(
      `SELECT id, rollout_path, source, ${hasAttached ? 'attached_thread_parent_id' : 'NULL'} AS parent FROM threads`,
    );
    const spawned = query('SELECT parent_thread_id AS parent, child_thread_id AS id FROM thread_spawn_edges');
    return {
      paths: new Map(threads.map(({ id, rollout_path }) => [String(id), String(rollout_path)])),
      edges: [...spawned, ...threads].flatMap(({ id, parent, source }): Edge[] => {
        const named = typeof parent === 'string' ? parent : idInName(String(source).replaceAll('/', ' '));
        return named === undefined ? [] : [[named, String(id)]];
      }),
    };
  });
}

/** Gives a thread and all its descendants. */
export function familiesBy(edges: readonly Edge[]): (id: string) => string[] {
  const byParent = groupBy(edges, ([parent]) => parent);
  return (id) => {
    const family = new Set([id]);
    // A set's loop also visits what is added meanwhile.
    for (const member of family) for (const [, child] of byParent.get(member) ?? []) family.add(child);
    return [...family];
  };
}
