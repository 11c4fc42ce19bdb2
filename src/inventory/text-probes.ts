import { realpathSync } from 'node:fs';
import { readerOf } from '../agents/index.js';
import type { Extras } from '../agents/listing.js';
import { once, unique } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { type Profile, profileNamed } from '../model/inventory.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import type { Copy, Session } from '../model/session.js';
import type { TextProbes } from '../model/text-probes.js';
import { listableEntriesIn, statusOf } from '../system/trees.js';
import { mayBeTranscript } from '../agents/names.js';
import { idInName } from '../model/ids.js';
import type { ScanResult } from './incremental-scan.js';
import { findUndeclared } from './profile-folders.js';
import { type Known, toSession } from './sessions.js';

/** Reaches `projects/FOLDER/NAME`, and spares the depths of plugins and of a declared folder's other content. */
const DEEPEST_NAME = 3;

interface Surroundings {
  policy: Policy;
  places: Places;
  extras: readonly Extras[];
}

export function textProbesFor(known: Known, { policy, places, extras }: Surroundings): TextProbes {
  const { profiles } = known;
  const texts = extras.flatMap((it) => it.texts ?? []);
  const namedPaths = once(() => unique(rootsOf(profiles).flatMap((root) => pathsWithIds(root, DEEPEST_NAME))));
  return {
    histories: () => texts.flatMap((it) => it.histories?.() ?? []),
    sharingMessages: (transcripts, others) =>
      new Set(texts.flatMap((it) => [...(it.sharingMessages?.(transcripts, others) ?? [])])),
    pathsNamedAfter: (ids) => namedPaths().filter((path) => ids.has(idInName(path) ?? '')),
    filesMentioning: (ids, folders) => texts.flatMap((it) => it.filesMentioning?.(ids, folders) ?? []),
    undeclaredProfiles: once(() => findUndeclared(policy, places)),
    targetOf: (link) => attempt(() => realpathSync(link)),
    linkCountOf: (path) => attempt(() => statusOf(path))?.nlink ?? 0,
    sessionFrom: (id, profile, copy, cwd) => sessionFrom({ ...copy, id }, profile, cwd, known),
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
  const read = size > 0 && mayBeTranscript(path) ? attempt(() => readerOf(path).read(path)) : undefined;
  const result: ScanResult = {
    version: '',
    size,
    fingerprint: '',
    reading: { turns: 0, ...read, cwd: read?.cwd ?? cwd },
  };
  const main = { ...copy, items: [...copy.items], behindLink: false };
  return toSession(
    { profile: profileNamed(known, profile), standing: 'present', inProfile: main, inVault: undefined, main },
    { ...known, scanned: new Map([[path, result]]) },
  );
}
