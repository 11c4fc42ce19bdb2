// A safety copy follows its session when the client files that under another project folder.
import { unique } from '../../model/collections.js';
import type { Probes, Store } from '../../model/inventory.js';
import { folderOf } from '../../model/paths.js';
import { mainCopy, type Session } from '../../model/session.js';
import { placedIn } from '../../model/session-files.js';
import { type Step, subjectOf, takesAway } from '../../model/step.js';

export function isLeftBehind(session: Session): boolean {
  return session.inVault !== undefined && session.inVault.folder !== mainCopy(session).folder;
}

/** Moves the files of the safety copy that the action's `other` steps leave where they were. */
export function followSteps(session: Session, vault: Store, other: readonly Step[], probes: Probes): Step[] {
  if (!isLeftBehind(session)) return [];
  const taken = new Set(other.filter(takesAway).map(subjectOf));
  return placedIn(session.inVault?.items ?? []).flatMap(({ slot, file }): Step[] => {
    const to = vault.locate(slot, mainCopy(session).folder);
    // A file outside the project folders is in its place already, even if unpacking has yet to put it there.
    const stays = to === file.path || taken.has(file.path) || probes.treeAt(to) !== undefined;
    return stays ? [] : [{ op: 'move', from: file.path, to }];
  });
}

/** The vault's folders that following may leave empty. */
export function formerFolders(session: Session): string[] {
  const { inVault } = session;
  if (!inVault || !isLeftBehind(session)) return [];
  const project = folderOf(inVault.transcript.path);
  return unique([
    project,
    ...inVault.items.flatMap(({ path, folders }) => (folderOf(path) === project ? folders : [])),
  ]);
}
