import { realpathSync } from 'node:fs';
import { once, unique } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { type Leftover, type Profile, profileNamed } from '../model/inventory.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import type { Copy, Session } from '../model/session.js';
import type { TextProbes } from '../model/text-probes.js';
import { listableEntriesIn, statusOf } from '../system/trees.js';
import { forkProbe } from '../agents/claude/forks.js';
import { historiesOf } from '../agents/claude/history/lines.js';
import { mentionProbe } from '../agents/claude/mentions.js';
import { idInName, mayBeTranscript } from '../agents/claude/slots.js';
import type { ScanResult } from './incremental-scan.js';
import { readTranscript } from '../agents/claude/transcript/reader.js';
import { findUndeclared } from '../agents/claude/undeclared-profiles.js';
import { type Known, toSession } from './sessions.js';

/** Reaches `projects/FOLDER/NAME`, and spares the depths of plugins and of a declared folder's other content. */
const DEEPEST_NAME = 3;

interface Surroundings {
  policy: Policy;
  places: Places;
  leftovers: readonly Leftover[];
}

export function textProbesFor(known: Known, { policy, places, leftovers }: Surroundings): TextProbes {
  const { profiles } = known;
  const namedPaths = once(() => unique(rootsOf(profiles).flatMap((root) => pathsWithIds(root, DEEPEST_NAME))));
  return {
    histories: once(() => historiesOf(profiles)),
    sharingMessages: forkProbe(),
    pathsNamedAfter: (ids) => namedPaths().filter((path) => ids.has(idInName(path) ?? '')),
    filesMentioning: mentionProbe(profiles, leftovers, known.saved.trash),
    undeclaredProfiles: once(() => findUndeclared(policy.profiles, places)),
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
  const read = size > 0 && mayBeTranscript(path) ? attempt(() => readTranscript(path)) : undefined;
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
