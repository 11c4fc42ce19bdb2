// Whole conversations that a deletion for good leaves: copies, forks, and what it cannot see.
import { isJobSlot, mayBeTranscript } from '../../agents/claude/slots.js';
import { groupBy, unique } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { mainCopy, type Session, shortId } from '../../model/session.js';
import { count } from '../../model/units.js';
import { trashedSessions } from '../commands/trashed-sessions.js';
import { someIds } from '../notices.js';
import type { Aftermath } from './aftermath.js';

export function sessionsThatStay(aftermath: Aftermath, inventory: Inventory): string[] {
  return [
    ...copies(aftermath),
    ...undeclaredCopies(aftermath, inventory),
    ...forks(aftermath, inventory),
    ...worktreeSessions(aftermath),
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

function undeclaredCopies({ deleted, cleared }: Aftermath, { texts }: Inventory): string[] {
  const ids = new Set([...deleted.map(({ id }) => id), ...(cleared?.ids ?? [])]);
  return (texts?.undeclaredProfiles() ?? []).flatMap((profile) => {
    const copies = profile.ids.filter((id) => ids.has(id)).length;
    const message = `The profile ${profile.path} is not declared, and keeps a copy of ${count(copies, 'session')}. Add it under "profiles:" in the policy, and delete again.`;
    return copies === 0 ? [] : message;
  });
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
        : `The session ${shortId(id)} in ${places} shares messages by a fork, and remains. "sessionctl clear ${id} --permanent" deletes it.`;
    }),
    ...unique(
      files.flatMap((file) => (sharing.has(file) ? `A copy of the conversation remains in ${file.path}.` : [])),
    ),
  ];
}

function worktreeSessions({ staying, cleared }: Aftermath): string[] {
  const clearedFolder = cleared?.project.folder;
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

export function unseenStores({ profiles, vault, formerVaults }: Inventory): string[] {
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
