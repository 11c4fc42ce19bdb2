import { isRecord } from '../model/collections.js';
import type { SeenNames } from '../model/stored/saved-state.js';

const entriesOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);

/** Takes what is well formed from a stored record. */
export function seenNamesIn(stored: unknown): SeenNames {
  const { links, worktrees, homes, identities } = isRecord(stored) ? stored : {};
  return {
    links: entriesOf(links)
      .filter(isRecord)
      .flatMap(({ path, target }) => (typeof path === 'string' && typeof target === 'string' ? { path, target } : [])),
    worktrees: entriesOf(worktrees)
      .filter(isRecord)
      .flatMap(({ path, repository }) =>
        typeof path === 'string' && typeof repository === 'string' ? { path, repository } : [],
      ),
    homes: textsIn(homes),
    identities: Object.fromEntries(
      Object.entries(isRecord(identities) ? identities : {}).map(([path, identity]) => [path, String(identity)]),
    ),
  };
}

export function textsIn(list: unknown): string[] {
  return entriesOf(list).filter((entry) => typeof entry === 'string');
}
