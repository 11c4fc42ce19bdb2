import { renameSync } from 'node:fs';
import { folderOf } from '../../support/transcripts.js';

export const RETAIN_ALL = { name: 'all', action: 'retain' };
export const PRUNE_OLD = { name: 'prune-old', action: 'prune', match: { olderThan: '30d' } };
export const ARCHIVE_OLD = { name: 'old', action: 'archive', match: { olderThan: '60d' } };

/** Each copy of each session, as `profile standing turns`. */
export const copiesIn = (home) =>
  home
    .json('sessions -a -A')
    .filter(({ standing }) => standing !== 'trashed')
    .map(({ profile, standing, turns }) => `${profile} ${standing} ${turns}`)
    .sort();

export const projectFolder = (home, project) => home.path('.claude/projects', folderOf(home.path(project)));

/** Renames a project and its folder in the store, as people do who know of no `relink`. */
export function moveByHand(home, from, to) {
  renameSync(home.path(from), home.path(to));
  renameSync(projectFolder(home, from), projectFolder(home, to));
}
