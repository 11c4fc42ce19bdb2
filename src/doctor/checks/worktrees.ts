import { findOldWorktrees } from '../../actions/takeover-sweep.js';
import { formatBytes } from '../../model/units.js';
import { removalCommandOf } from '../../model/wording/worktrees.js';
import { type Check, toRun } from '../check.js';

export const worktrees: Check = {
  summary: 'Subagents have left old git worktrees, which sessionctl never removes',
  level: 'info',
  run: (examination) =>
    findOldWorktrees(examination).map((worktree) => ({
      message: `A subagent's old worktree takes ${formatBytes(worktree.bytes)}: ${worktree.path}`,
      fix: toRun(removalCommandOf(worktree)),
      file: worktree.path,
    })),
};
