// Whole conversations that a deletion for good leaves: copies, forks, and what it cannot see.
import { isJobSlot, mayBeTranscript } from '../../agents/names.js';
import { groupBy, unique } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { Notice } from '../../model/plan.js';
import { idOf, mainCopy, type Session } from '../../model/session.js';
import { notice } from '../../report/notices/index.js';
import { trashedSessions } from '../commands/trashed-sessions.js';
import type { Aftermath } from './aftermath.js';

export function sessionsThatStay(aftermath: Aftermath, inventory: Inventory): Notice[] {
  return [
    ...copies(aftermath),
    ...undeclaredCopies(aftermath, inventory),
    ...copiesOnOtherHosts(aftermath, inventory),
    ...forks(aftermath, inventory),
    ...summaries(aftermath, inventory),
    ...worktreeSessions(aftermath),
  ];
}

function placeOf({ standing, profile, leftover }: Session): string {
  if (leftover === 'trash') return 'the trash';
  return standing === 'archived' ? `the archive of ${profile}` : `the profile ${profile}`;
}

function copies({ deleted, staying }: Aftermath): Notice[] {
  const ids = new Set(deleted.map(({ id }) => id));
  const kept = staying.filter(({ id }) => ids.has(id));
  const notices = [...groupBy(kept, placeOf)].map(([place, group]) =>
    notice('copies-stay', { place, ids: group.map(idOf) }),
  );
  return kept.length === 0 ? [] : [...notices, notice('copies-keep-more')];
}

function undeclaredCopies({ deleted, cleared }: Aftermath, { texts }: Inventory): Notice[] {
  const ids = new Set([...deleted.map(({ id }) => id), ...(cleared?.ids ?? [])]);
  return (texts?.undeclaredProfiles() ?? []).flatMap((profile) => {
    const copies = profile.ids.filter((id) => ids.has(id)).length;
    return copies === 0 ? [] : notice('undeclared-copies-stay', { path: profile.path, sessions: copies });
  });
}

function copiesOnOtherHosts({ deleted, cleared }: Aftermath, { otherHosts }: Inventory): Notice[] {
  const ids = new Set([...deleted.map(idOf), ...(cleared?.ids ?? [])]);
  const isMeant = ({ id, cwd }: Session): boolean =>
    ids.has(id) || (cwd !== undefined && cleared?.project.has(cwd) === true);
  return (otherHosts?.profiles ?? []).flatMap(({ name, host = '', availability }) => {
    if (availability !== 'online') return notice('unseen-profile', { name, isOffline: true });
    const kept = otherHosts?.sessions.filter((session) => session.profile === name && isMeant(session)) ?? [];
    return kept.length === 0 ? [] : notice('copies-stay-on-host', { profile: name, host, ids: kept.map(idOf) });
  });
}

function forks({ deleted, staying, gone, taken }: Aftermath, inventory: Inventory): Notice[] {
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
    gone.has(it.id) && it.leftover !== 'traces' ? mainCopy(it).transcript : [],
  );
  const sharing =
    inventory.texts?.sharingMessages(transcripts, [...sessions.map(({ file }) => file), ...files]) ??
    new Set<FileInfo>();
  return [
    ...[...groupBy(sessions, ({ id, file }) => (sharing.has(file) ? id : undefined))].flatMap(([id, group]) => {
      const places = unique(group.map(({ place }) => place));
      return id === undefined ? [] : notice('fork-stays', { id, places });
    }),
    ...unique(files.flatMap((file) => (sharing.has(file) ? file.path : []))).map((path) =>
      notice('conversation-stays', { path }),
    ),
  ];
}

function summaries({ deleted, staying, gone }: Aftermath, { texts }: Inventory): Notice[] {
  const going = deleted.flatMap((session) => (gone.has(session.id) ? mainCopy(session) : []));
  const folders = new Set(going.map(({ folder }) => folder));
  const neighbours = staying.filter((session) => folders.has(mainCopy(session).folder));
  const idsByFile = new Map(neighbours.map((session) => [mainCopy(session).transcript, session.id]));
  const holders =
    texts?.summingUp(
      going.map(({ transcript }) => transcript),
      [...idsByFile.keys()],
    ) ?? [];
  return unique(holders.flatMap((file) => idsByFile.get(file) ?? [])).map((id) => notice('title-stays', { id }));
}

function worktreeSessions({ staying, cleared }: Aftermath): Notice[] {
  const clearedFolder = cleared?.project.folder;
  if (clearedFolder === undefined) return [];
  const related = staying.filter(
    ({ project, otherPaths = [] }) =>
      project !== undefined &&
      project !== clearedFolder &&
      [project, ...otherPaths].some((path) => isWithin(path, clearedFolder)),
  );
  return [...groupBy(related, ({ project = '' }) => project)].map(([project, group]) =>
    notice('related-sessions-stay', { project, ids: group.map(idOf) }),
  );
}

export function unseenStores({ profiles, vault, formerVaults }: Inventory): Notice[] {
  return [
    ...profiles.flatMap(({ name, availability, blindSpots }) => [
      ...(availability === 'offline' || availability === 'unlisted'
        ? [notice('unseen-profile', { name, isOffline: availability === 'offline' })]
        : []),
      ...blindSpots.map((path) => notice('unseen-folder', { path })),
    ]),
    ...(vault.online ? [] : [notice('unseen-vault')]),
    ...formerVaults.map((path) => notice('unseen-former-vault', { path })),
  ];
}
