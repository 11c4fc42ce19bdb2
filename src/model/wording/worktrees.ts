import { shellQuote } from '../paths.js';
import type { OldWorktree } from '../plan.js';

/** Without `--force`, git refuses a worktree that has uncommitted work. Its branch stays either way. */
export function removalCommandOf({ repository, path }: OldWorktree): string {
  return `git -C ${shellQuote(repository)} worktree remove ${shellQuote(path)}`;
}
