// The end of every deletion for good: each place that still has some of the text. Logs keep it, so it quotes none.
import { exportRemains } from '../actions/export-remains.js';
import type { Prompt } from '../actions/forget-prompts.js';
import { isJobSlot, isPlanSlot, mayBeTranscript, MEMORY_SLOT } from '../inventory/claude/slots.js';
import { groupBy, unique, uniqueBy } from '../model/collections.js';
import type { FileInfo } from '../model/files.js';
import type { Inventory } from '../model/inventory.js';
import { folderOf, isWithin } from '../model/paths.js';
import type { Notice } from '../model/plan.js';
import { mainCopy, projectsOf, type Session, shortId } from '../model/session.js';
import { count } from '../model/units.js';
import type { PlanInput } from '../rules/world.js';
import { type TrashedSession, trashedSessions } from './commands/trashed-sessions.js';
import { someIds } from './notices.js';

export interface Aftermath {
  deleted: readonly Session[];
  staying: readonly Session[];
  /** The ids of which no copy stays. */
  gone: ReadonlySet<string>;
  otherWork: readonly TrashedSession[];
  prompts: { all: readonly Prompt[]; going: readonly Prompt[]; inUse: ReadonlySet<string> };
  taken: ReadonlySet<string>;
  /** Set when a whole project is cleared. */
  clearedFolder: string | undefined;
}

const LAST_WORD = 'Deleting is not erasing, and backups keep their own copies. Rotate any secret that a session saw.';

export function whatStays(aftermath: Aftermath, { inventory }: PlanInput): Notice[] {
  if (aftermath.deleted.length + aftermath.prompts.going.length === 0) return [];
  const messages = [
    ...copies(aftermath),
    ...forks(aftermath, inventory),
    ...sharedPlans(aftermath),
    ...namedFiles(aftermath, inventory),
    ...historyLines(aftermath, inventory),
    ...memories(aftermath, inventory),
    ...worktreeSessions(aftermath),
    ...exportRemains(
      inventory,
      aftermath.deleted.map(({ id }) => id),
    ).map(({ message }) => message),
    ...unseenStores(inventory),
    LAST_WORD,
  ];
  return [
    ...aftermath.otherWork.map(({ id, profile }): Notice => {
      const message = `A copy of ${shortId(id)} from ${profile} has other work, and remains in the trash, with its typed prompts. To delete it: sessionctl clear ${id} --permanent`;
      return { kind: 'remains', session: id, profile, message };
    }),
    ...messages.map((message): Notice => ({ kind: 'remains', message })),
  ];
}

function placeOf({ standing, profile, remains }: Session): string {
  if (remains === 'trash') return 'the trash';
  return standing === 'archived' ? `the archive of ${profile}` : `the profile ${profile}`;
}

function copies({ deleted, staying }: Aftermath): string[] {
  const ids = new Set(deleted.map(({ id }) => id));
  const kept = staying.filter(({ id }) => ids.has(id));
  const lines = [...groupBy(kept, placeOf)].map(([place, group]) =>
    group.length === 1
      ? `A copy of ${someIds(group)} remains in ${place}.`
      : `Copies of ${group.length} sessions (${someIds(group)}) remain in ${place}.`,
  );
  const rest = 'While a copy remains, so do its lines in history.jsonl, its pastes and its temp folder.';
  return lines.length === 0 ? [] : [...lines, rest];
}

function forks({ deleted, staying, gone, taken }: Aftermath, inventory: Inventory): string[] {
  const ids = new Set(deleted.map(({ id }) => id));
  const others = staying.filter(({ id }) => !ids.has(id));
  const items = [
    ...others.flatMap((session) => mainCopy(session).items.filter(({ slot }) => isJobSlot(slot))),
    ...inventory.leftovers.flatMap(({ id, item }) => (id === undefined || taken.has(item.path) ? [] : item)),
  ].filter(({ slot, role }) => role === 'retired' || isJobSlot(slot));
  const sessions = [
    ...others.map((session) => ({ id: session.id, place: placeOf(session), file: mainCopy(session).transcript })),
    ...trashedSessions(inventory).flatMap(({ id, entry, transcript }) =>
      ids.has(id) || taken.has(entry.folder) ? [] : { id, place: 'the trash', file: transcript },
    ),
  ];
  const files = items.flatMap((item) => item.files.filter(({ path }) => mayBeTranscript(path)));
  const transcripts = deleted.flatMap((it) =>
    gone.has(it.id) && it.remains !== 'traces' ? mainCopy(it).transcript : [],
  );
  const sharing =
    inventory.texts?.sharingMessages(transcripts, [...sessions.map(({ file }) => file), ...files]) ??
    new Set<FileInfo>();
  return [
    ...[...groupBy(sessions, ({ id, file }) => (sharing.has(file) ? id : undefined))].flatMap(([id, group]) => {
      const places = unique(group.map(({ place }) => place)).join(' and ');
      return id === undefined
        ? []
        : `The session ${shortId(id)} in ${places} shares messages by a fork, and remains. To delete it: sessionctl clear ${id} --permanent`;
    }),
    ...unique(
      files.flatMap((file) => (sharing.has(file) ? `A copy of the conversation remains in ${file.path}.` : [])),
    ),
  ];
}

/** A plan's name has words of the prompt, so only its folder is given. */
function sharedPlans({ deleted, gone, taken }: Aftermath): string[] {
  return uniqueBy(deleted, ({ id }) => id).flatMap(({ id, inProfile }) => {
    const plan = inProfile?.items.find(({ slot, path }) => isPlanSlot(slot) && !taken.has(path));
    return plan && gone.has(id)
      ? `The plan of ${shortId(id)} remains in ${folderOf(plan.path)}, since another session uses it.`
      : [];
  });
}

function namedFiles({ deleted, gone, taken }: Aftermath, { leftovers, texts }: Inventory): string[] {
  const ids = new Set(deleted.map(({ id }) => id));
  const left = leftovers.flatMap(({ id = '', item }) => (ids.has(id) && !taken.has(item.path) ? item.path : []));
  const known = new Set([...left, ...taken]);
  const foreign = gone.size === 0 ? [] : (texts?.pathsNamedAfter(gone) ?? []).filter((path) => !known.has(path));
  return [
    ...unique(left).map((path) => `A leftover remains: ${path}`),
    ...foreign.map((path) => `A file of your own is named after a deleted session, and remains: ${path}`),
  ];
}

function historyLines({ deleted, gone, prompts }: Aftermath, { texts, probes }: Inventory): string[] {
  const { all, going, inUse } = prompts;
  const [leaving, edited] = [new Set(going), new Set(going.map(({ history }) => history))];
  const folders = new Set(deleted.flatMap((session) => [...projectsOf(session), session.cwd]));
  const unowned = groupBy(
    all.filter((prompt) => prompt.id === undefined && folders.has(prompt.project) && !leaving.has(prompt)),
    ({ history }) => history,
  );
  const shared = unique(going.flatMap(({ pastes }) => pastes)).filter((path) => inUse.has(path) && probes.treeAt(path));
  return [
    ...(texts?.histories() ?? []).flatMap((history) => {
      const { path, obstacle, lines, idsInDamage, isLinkedElsewhere } = history;
      const older = unowned.get(history)?.length ?? 0;
      return [
        obstacle !== undefined &&
          (edited.has(history) || lines.length === 0) &&
          `What was typed remains in ${path}, which cannot be edited (${obstacle}).`,
        [...idsInDamage].some((id) => gone.has(id)) && `A damaged line of a deleted session remains in ${path}.`,
        isLinkedElsewhere && edited.has(history) && `The old lines remain under another hard link to ${path}.`,
        older > 0 &&
          `Older clients left ${count(older, 'prompt')} of the same project in ${path}, with no session id. Such lines go with the whole project, or by a history sweep.`,
      ].filter((message) => message !== false);
    }),
    ...shared.map((path) => `Another session pasted the same text, which remains in ${path}.`),
  ];
}

function memories({ deleted, clearedFolder }: Aftermath, { profiles, probes }: Inventory): string[] {
  const folders = unique([
    ...deleted.map((session) => probes.memoryFolderOf(session)),
    ...(clearedFolder === undefined ? [] : [probes.folderFor(clearedFolder)]),
  ]);
  const paths = profiles.flatMap(({ availability, store }) =>
    availability === 'online' ? folders.map((folder) => store.locate(MEMORY_SLOT, folder)) : [],
  );
  return unique(paths)
    .filter((path) => probes.treeAt(path)?.files.length)
    .map((path) => `The project's memory remains in ${path}. Read it, and delete what should go.`);
}

function worktreeSessions({ staying, clearedFolder }: Aftermath): string[] {
  if (clearedFolder === undefined) return [];
  const related = staying.filter(
    ({ project, otherPaths = [] }) =>
      project !== undefined &&
      project !== clearedFolder &&
      [project, ...otherPaths].some((path) => isWithin(path, clearedFolder)),
  );
  return [...groupBy(related, ({ project = '' }) => project)].map(
    ([project, group]) =>
      `A worktree, subfolder or other name of this project keeps ${count(group.length, 'session')} (${someIds(group)}): ${project}`,
  );
}

function unseenStores({ profiles, vault, formerVaults }: Inventory): string[] {
  return [
    ...profiles.flatMap(({ name, availability, blindSpots }) => [
      ...(availability === 'offline' ? [`The profile ${name} is offline, and may hold a copy.`] : []),
      ...(availability === 'unlisted' ? [`The profile ${name} is not declared, and may hold a copy.`] : []),
      ...blindSpots.map((spot) => `A copy may be in ${spot}, which cannot be read.`),
    ]),
    ...(vault.online ? [] : ['The vault is offline, and may hold a copy.']),
    ...formerVaults.map((folder) => `The former vault (${folder}) may hold a copy.`),
  ];
}
