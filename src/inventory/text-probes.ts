import { realpathSync } from 'node:fs';
import { readerOf } from '../agents/index.js';
import type { Extras } from '../agents/listing.js';
import { joinReadings, type Reading } from '../agents/reading.js';
import { once, unique } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { isForeignName } from '../model/foreign-names.js';
import { type Inventory, type Profile, profileNamed } from '../model/inventory.js';
import { lastSegment } from '../model/paths.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import { type Copy, type Session, transcriptsIn } from '../model/session.js';
import type { TextProbes } from '../model/text-probes.js';
import { listableEntriesIn, statusOf } from '../system/trees.js';
import { agentOfFile, mayBeTranscript } from '../agents/names.js';
import { idInName } from '../model/ids.js';
import { findUndeclared } from './profile-folders.js';
import { type Known, toSession } from './sessions.js';

/** Reaches `projects/FOLDER/NAME`, and spares the depths of plugins and of a declared folder's other content. */
const DEEPEST_NAME = 3;

interface Surroundings {
  policy: Policy;
  places: Places;
  extras: readonly Extras[];
  vault: Inventory['vault'];
}

export function textProbesFor(known: Known, { policy, places, extras, vault }: Surroundings): TextProbes {
  const { profiles } = known;
  const texts = extras.flatMap((it) => it.texts ?? []);
  const namedIn = (roots: readonly string[]): string[] => roots.flatMap((root) => pathsWithIds(root, DEEPEST_NAME));
  // All else in the vault is ours, and goes with its session.
  const conflictsInVault = (): string[] =>
    namedIn(vault.online ? profiles.map((it) => it.vault.root) : []).filter((path) => isForeignName(lastSegment(path)));
  const namedPaths = once(() => unique([...namedIn(rootsOf(profiles)), ...conflictsInVault()]));
  return {
    histories: () => texts.flatMap((it) => it.histories?.() ?? []),
    summingUp: (transcripts, others) => texts.flatMap((it) => it.summingUp?.(transcripts, others) ?? []),
    threadRecords: () => texts.flatMap((it) => it.threadRecords?.() ?? []),
    nameOf: (id) => texts.flatMap((it) => it.nameOf?.(id) ?? [])[0],
    sharingMessages: (transcripts, others) =>
      new Set(texts.flatMap((it) => [...(it.sharingMessages?.(transcripts, others) ?? [])])),
    pathsNamedAfter: (ids) => namedPaths().filter((path) => ids.has(idInName(path) ?? '')),
    filesMentioning: (ids, folders) => texts.flatMap((it) => it.filesMentioning?.(ids, folders) ?? []),
    undeclaredProfiles: once(() => findUndeclared(policy, places)),
    targetOf: (link) => attempt(() => realpathSync(link)),
    linkCountOf: (path) => attempt(() => statusOf(path))?.nlink ?? 0,
    sessionFrom(id, profile, copy, cwd) {
      const session = sessionFrom({ ...copy, id }, profile, cwd, known);
      for (const { annotate } of extras) annotate?.(session);
      return session;
    },
  };
}

function rootsOf(profiles: readonly Profile[]): string[] {
  return unique(profiles.flatMap(({ availability, store }) => (availability === 'online' ? store.root : [])));
}

function pathsWithIds(folder: string, depth: number): string[] {
  return listableEntriesIn(folder).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (idInName(path) !== undefined) return path;
    return entry.isDirectory() && depth > 1 ? pathsWithIds(path, depth - 1) : [];
  });
}

function sessionFrom(copy: Copy & { id: string }, profile: string, cwd: string | undefined, known: Known): Session {
  const { path, size } = copy.transcript;
  const scanned = known.scanned.get(path);
  const readAnew = (): Reading =>
    size > 0 && mayBeTranscript(path)
      ? joinReadings(transcriptsIn(copy).map((it) => readerOf(it.path).read(it.path)))
      : { turns: 0 };
  const read =
    scanned && 'reading' in scanned && transcriptsIn(copy).length === 1 ? scanned.reading : attempt(readAnew);
  const reading = { turns: 0, ...read, cwd: read?.cwd ?? cwd };
  const main = { ...copy, items: [...copy.items], behindLink: false };
  // The trash outlasts a profile that was renamed or removed.
  const home = known.profiles.find(({ name }) => name === profile) ?? {
    ...(known.profiles[0] ?? profileNamed(known, profile)),
    name: profile,
    agent: agentOfFile(path),
  };
  const session = toSession(
    { profile: home, standing: 'present', inProfile: main, inVault: undefined, main },
    { ...known, scanned: new Map([[path, { version: '', size, fingerprint: '', reading }]]) },
  );
  return read ? session : { ...session, unreadable: 'it is damaged, or cannot be opened' };
}
