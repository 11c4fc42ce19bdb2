// Tells what each file of a home is for.
import type { Tree } from '../../model/files.js';
import type { Leftover, Store } from '../../model/inventory.js';
import type { FileKind } from '../../model/outputs/report.js';
import type { Item } from '../../model/session.js';

export function kindOfOwned({ role }: Item): FileKind {
  return role === 'side' ? 'subagents' : role === 'keyed' ? 'side-files' : 'transcripts';
}

export function kindOfLeftover({ area }: Leftover): FileKind {
  return area === 'log' ? 'logs' : 'caches';
}

const REST: readonly [RegExp, FileKind][] = [
  [/^\/(?:log\/|logs_\d+\.sqlite)/, 'logs'],
  [/^\/[^/]+\.sqlite(?:-wal|-shm)?$/, 'databases'],
  [/^\/worktrees\//, 'worktrees'],
  [/^\/memories\//, 'memory'],
];

export function kindOfRest({ root }: Store, { path }: Tree): FileKind {
  return REST.find(([pattern]) => pattern.test(path.slice(root.length)))?.[1] ?? 'other';
}
