// Each place that still has some of the text after a deletion for good. Logs keep these, so they quote none of it.
import { shellQuote } from '../../model/paths.js';
import { shortId } from '../../model/session.js';
import { count } from '../../model/units.js';
import { someIds, someOf, someSessions } from '../../model/wording/lists.js';
import { quoted, shellLine, text, type Text } from '../../model/wording/text.js';
import { says, type Wording } from './wording.js';

export interface At {
  path: string;
}

const MOST_EXPORTS = 10;
const MOST_PROMPTERS = 5;

const remains = (statement: Text, advice?: Text): Wording => says('remains', statement, advice);
const deleteIt = (id: string): Text => text`${quoted('clear', id, '--permanent')} deletes it.`;

export const DELETIONS = {
  'not-erased': () =>
    remains(
      'Files are unlinked, not wiped, and other backup programs keep their copies.',
      'Rotate any secret that a session saw.',
    ),

  // Whole conversations
  'other-work-stays': ({ session, profile }: { session: string; profile: string }) =>
    remains(
      `A copy of ${shortId(session)} from ${profile} has other work, and remains in the trash, with its typed prompts.`,
      deleteIt(session),
    ),
  'copies-stay': ({ ids, place }: { ids: string[]; place: string }) =>
    remains(
      ids.length === 1
        ? `A copy of ${someIds(ids)} remains in ${place}.`
        : `Copies of ${someSessions(ids)} remain in ${place}.`,
    ),
  'copies-keep-more': () =>
    remains('While a copy remains, so do its lines in history.jsonl, its pastes and its temp folder.'),
  'undeclared-copies-stay': ({ path, sessions }: At & { sessions: number }) =>
    remains(
      `The profile ${path} is not declared, and keeps a copy of ${count(sessions, 'session')}.`,
      'Add it under "profiles:" in the policy, and delete again.',
    ),
  'fork-stays': ({ id, places }: { id: string; places: string[] }) =>
    remains(
      `The session ${shortId(id)} in ${places.join(' and ')} shares messages by a fork, and remains.`,
      deleteIt(id),
    ),
  'title-stays': ({ id }: { id: string }) =>
    remains(`An older client left the title of a deleted session in ${shortId(id)}, which remains.`, deleteIt(id)),
  'conversation-stays': ({ path }: At) => remains(`A copy of the conversation remains in ${path}.`),
  'related-sessions-stay': ({ ids, project }: { ids: string[]; project: string }) =>
    remains(`A worktree, subfolder or other name of this project keeps ${someSessions(ids)}: ${project}`),

  // Places that cannot be seen
  'unseen-profile': ({ name, isOffline }: { name: string; isOffline: boolean }) =>
    remains(`The profile ${name} is ${isOffline ? 'offline' : 'not declared'}, and may hold a copy.`),
  'unseen-folder': ({ path }: At) => remains(`A copy may be in ${path}, which cannot be read.`),
  'unseen-vault': () => remains('The archive is offline, and may hold a copy.'),
  'unseen-former-vault': ({ path }: At) => remains(`The former archive (${path}) may hold a copy.`),
  'unseen-exports': ({ path }: At) =>
    remains(`The export folder ${path} is offline, and may hold the text of what is deleted.`),

  // Files
  'exports-stay': ({ paths }: { paths: string[] }) => {
    const named = paths.slice(0, MOST_EXPORTS).map(shellQuote).join(', ');
    const more =
      paths.length > MOST_EXPORTS ? `, and ${paths.length - MOST_EXPORTS} more there, each named by its id` : '';
    return remains(
      `The text stays in ${count(paths.length, 'exported file')}, which only you remove: ${named}${more}.`,
    );
  },
  'plan-stays': ({ id, folders }: { id: string; folders: string[] }) =>
    remains(`The plan of ${shortId(id)} remains in ${folders.join(' and ')}, since another session uses it.`),
  'leftover-stays': ({ path }: At) => remains(`A leftover remains: ${path}`),
  'link-target-stays': ({ id, path }: At & { id: string }) =>
    remains(`A link of ${shortId(id)} led to a file that remains: ${path}`),
  'hard-link-stays': ({ id, inode }: { id: string; inode: number | string }) =>
    remains(
      `Another hard link keeps the transcript of ${shortId(id)}.`,
      text`To look for it: ${shellLine(`find ~ -inum ${inode}`)}`,
    ),
  'namesake-stays': ({ path }: At) =>
    remains(`A file that may be your own is named after a deleted session, and remains: ${path}`),
  'mentions-stay': ({ folder, paths }: { folder: string; paths: string[] }) =>
    remains(
      paths.length === 1
        ? `A file mentions a deleted session, and may quote it: ${someOf(paths)}`
        : `${paths.length} files in ${folder} mention a deleted session, and may quote it.`,
    ),
  'memory-stays': ({ path }: At) =>
    remains(`The project's memory remains in ${path}.`, 'Read it, and delete what should go.'),
  'project-files-stay': ({ path }: At) => remains(`Other files of the project remain in ${path}.`),

  // Typed prompts
  'history-uneditable': ({ path, cause }: At & { cause: string }) =>
    remains(`What was typed remains in ${path}, which cannot be edited (${cause}).`),
  'history-damaged': ({ path }: At) => remains(`A damaged line of a deleted session remains in ${path}.`),
  'history-linked': ({ path }: At) => remains(`The old lines remain under another hard link to ${path}.`),
  'unowned-prompts-stay': ({ path, prompts }: At & { prompts: number }) =>
    remains(
      `Older clients left ${count(prompts, 'prompt')} of the same project in ${path}, with no session id.`,
      'Such lines go with the whole project, or by a rule with "what: history".',
    ),
  'paste-stays': ({ path }: At) => remains(`Another session pasted the same text, which remains in ${path}.`),
  'project-prompts-stay': ({ prompts, ids }: { prompts: number; ids: string[] }) =>
    remains(
      `The history keeps ${count(prompts, 'prompt')} of this project, from sessions that stay: ${someIds(ids, MOST_PROMPTERS)}`,
    ),
  'related-prompts-stay': ({ prompts, projects }: { prompts: number; projects: string[] }) =>
    remains(
      `The history keeps ${count(prompts, 'earlier prompt')} from worktrees, subfolders or other names of this project: ${someOf(projects, MOST_PROMPTERS)}`,
    ),
  'swept-prompts-stay': ({ prompts, ids }: { prompts: number; ids: string[] }) =>
    remains(
      `The history keeps ${count(prompts, 'prompt')} of those sessions (${someIds(ids, MOST_PROMPTERS)}).`,
      text`${quoted('clear', 'ID', '--permanent')} deletes those of one.`,
    ),
};
