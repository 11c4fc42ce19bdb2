// The rules that the tables are made of.
export const retain = (match, more) => ({ action: 'retain', match, ...more });
export const prune = (match, more) => ({ action: 'prune', match, ...more });
export const archive = (match, more) => ({ action: 'archive', match, ...more });
export const copyTo = (to, match, more) => ({ action: 'handoff', mode: 'copy', to, match, ...more });
export const moveTo = (to, match, more) => ({ action: 'handoff', mode: 'move', to, match, ...more });
export const exportTo = (to, match, more) => ({ action: 'export', to, match, ...more });
export const sweep = (what, more) => ({ action: 'sweep', what, ...more });

export const OLD = { olderThan: '30d' };
export const old = prune(OLD);

/** A marked backup on another disk, which needs neither a marker nor safety copies. */
export const BACKUP = { backup: true, device: 2 };
