// Sessions in the trash, in the form that a listing shows.
import { agentOfFile } from '../../agents/names.js';
import { PROJECTS } from '../../model/slots.js';
import { attempt } from '../../model/errors.js';
import { type FileInfo, fileTree } from '../../model/files.js';
import { pathInPack } from '../../model/paths.js';
import { itemOf, type Session } from '../../model/session.js';
import type { TrashedSession } from '../../planner/commands/trashed-sessions.js';
import { treeAt } from '../../system/trees.js';
import { factsInTrash } from './trashed-titles.js';

/** The files of its trash entry. A pack counts as the transcript and side files in it. */
export function filesInTrash({ entry }: TrashedSession): FileInfo[] {
  return entry.paths.flatMap(({ stored }) => {
    const path = `${entry.folder}/${stored}`;
    return (attempt(() => treeAt(pathInPack(path, PROJECTS))) ?? treeAt(path))?.files ?? [];
  });
}

/** Only to be filtered, sorted and shown, never to be planned on. */
export function asListed(trashed: TrashedSession): Session {
  const { id, profile, project, transcript, entry } = trashed;
  const items = filesInTrash(trashed).map((file) => itemOf(fileTree(file), '', 'side'));
  return {
    ...factsInTrash(trashed),
    key: entry.folder,
    id,
    agent: agentOfFile(transcript.path),
    profile,
    standing: 'present',
    inProfile: { folder: '', transcript, items },
    inVault: undefined,
    project: project ?? undefined,
    directory: 'unknown',
    missingSince: undefined,
    running: false,
    restoredAt: undefined,
    purged: false,
    unreadable: undefined,
    behindLink: false,
  };
}
