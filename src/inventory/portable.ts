// Which of a session's files may go to another machine: regular files, in slots of its own that the client does not run.
import { createHash, randomUUID } from 'node:crypto';
import { NAMINGS } from '../agents/names.js';
import { once } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import type { Inventory, Profile } from '../model/inventory.js';
import { lastSegment, splitsOf } from '../model/paths.js';
import type { Portable, PortableMemory } from '../model/portable.js';
import { mainCopy, type Session } from '../model/session.js';
import { isMainCopy, type SessionCopy } from '../model/session-copy.js';
import { ownFiles, type Placed, placedIn, problemIn } from '../model/session-files.js';
import { digestOfFile } from '../system/digests.js';
import { fileAt, leadsThroughLink, listableNamesIn, treeAt } from '../system/trees.js';
import { checkPack } from './vault/portable-pack.js';
import { isBorrowedSlotOf } from './vault/slots.js';

/** `mayRead` says whether a path belongs to the source. A text says why the copy cannot be taken. */
export function portableOf(
  copy: SessionCopy,
  { probes }: Inventory,
  mayRead: (path: string) => boolean,
): Portable | string {
  const { id, transcript } = copy;
  const session = copy.session();
  const naming = NAMINGS[session.agent];
  const problem = session.unreadable ?? problemIn(session);
  if (problem !== undefined) return problem;
  const packPath = splitsOf(transcript.path)[0]?.pack;
  const packFile = packPath === undefined ? undefined : attempt(() => fileAt(packPath));
  const main = packFile ?? transcript;
  if (session.behindLink || main.kind !== 'file' || !mayRead(main.path))
    return 'it is a link, a device or behind a link';
  const checked = packFile && checkPack(packFile, id, naming);
  if (typeof checked === 'string') return checked;

  const borrowed = placedIn([
    ...(session.inVault?.items.filter(({ role }) => role === 'borrowed') ?? []),
    ...probes.borrowedItems(session, true),
  ]).filter(({ slot }, at, all) => all.findIndex((it) => it.slot === slot) === at);
  const loose = [...ownFiles(session, probes), ...borrowed].filter(
    ({ item }) => packPath === undefined || item.role === 'borrowed' || !item.path.startsWith(`${packPath}/`),
  );
  const isAllowed = ({ slot, file }: Placed): boolean =>
    file.kind === 'file' &&
    mayRead(file.path) &&
    (naming.isPortable?.(slot, id) === true || isBorrowedSlotOf(slot, id));
  const files = loose.filter(isAllowed);
  if (!checked && files[0]?.file.path !== transcript.path) return 'sessions of its kind cannot be taken along';
  const packed = placedIn(checked?.items ?? []);
  const isMissed = (slot: string): boolean => naming.isLocal?.(slot) !== true;
  const devices = mainCopy(session).items.flatMap((item) => item.files.filter(({ kind }) => kind === 'other'));
  return {
    copy,
    isArchived: checked !== undefined || (isMainCopy(copy) && session.standing === 'archived'),
    pack: packFile && checked && { file: packFile, files: packed, keeps: checked.keeps },
    files,
    leftOut: [
      ...loose.flatMap((it) => (!files.includes(it) && isMissed(it.slot) ? it.slot : [])),
      ...(checked?.refused.filter(isMissed) ?? []),
      ...devices.map(({ path }) => path),
    ],
    fingerprint: once(() => fingerprintOf(session, [...packed, ...files])),
  };
}

/** Packing a session, or taking it to another machine, leaves this as it is. */
export function fingerprintOf({ id, agent, lastActive }: Session, files: readonly Placed[]): string {
  const own = files.filter(({ slot, file }) => file.kind === 'file' && NAMINGS[agent].isPortable?.(slot, id));
  // A transcript only grows, but any other file may be rewritten at the same size. One that cannot be read matches nothing.
  const digestOf = ({ slot, file }: Placed): string =>
    NAMINGS[agent].isTranscript(lastSegment(slot))
      ? ''
      : (attempt(() => digestOfFile(file.path, file.size)) ?? randomUUID());
  const lines = own.map((it) => `${it.slot} ${it.file.size} ${digestOf(it)}`).sort();
  return createHash('sha256')
    .update([lastActive, ...lines].join('\n'))
    .digest('hex')
    .slice(0, 32);
}

/** With only their regular files. */
export function memoriesIn({ name: profile, agent, store }: Profile): PortableMemory[] {
  const slot = NAMINGS[agent].projects?.memorySlot;
  if (slot === undefined) return [];
  return listableNamesIn(store.projects).flatMap((folder) => {
    const path = store.locate(slot, folder);
    const tree = folder.startsWith('.') ? undefined : treeAt(path);
    const files = tree?.files.filter((file) => file.kind === 'file' && file.path !== path) ?? [];
    return tree && files.length > 0 && !leadsThroughLink(path) ? { profile, folder, tree: { ...tree, files } } : [];
  });
}
