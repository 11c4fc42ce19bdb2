// Puts a session together from its files, their facts and what sessionctl remembers.
import { attempt } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import type { Profile } from '../model/inventory.js';
import type { Memory } from '../model/memory.js';
import { isWithin } from '../model/paths.js';
import { type Facts, type Session, sessionKey } from '../model/session.js';
import type { Directories, Link } from './directories.js';
import { encodeProject, tombstoneOf } from './layout.js';
import type { Pair } from './pairing.js';
import type { ScanResult } from './transcript/continuation.js';
import { factsFrom } from './transcript/reading.js';
import { fileAt } from './trees.js';

export interface Known {
  scanned: ReadonlyMap<string, ScanResult>;
  memory: Memory;
  directories: Directories;
  runningIds: ReadonlySet<string>;
  profiles: readonly Profile[];
  /** Those in the folders that rules name. */
  links: readonly Link[];
}

export function toSession(pair: Pair, { scanned, memory, directories, runningIds, profiles, links }: Known): Session {
  const { profile, standing, inProfile, inVault, main } = pair;
  const { id, folder, transcript } = main;
  const key = sessionKey(profile.name, folder, id);
  const result = scanned.get(transcript.path);
  const facts = factsIn(transcript, result);
  const stub = inProfile === main ? undefined : inProfile?.transcript;
  const alias = memory.aliases.get(id);
  const cwd = alias ?? facts.cwd;
  const place = cwd === undefined ? undefined : directories.examine(cwd);
  const state = place ? directories.stateFor(place, facts.lastActive) : 'unknown';
  // One that was moved or forked into another project's folder lives on there, whatever became of its first cwd.
  const newHomes = state === 'deleted' && encodeProject(cwd ?? '') !== folder ? directories.foldersNamed(folder) : [];
  const directory = newHomes.length > 0 ? 'unknown' : state;
  const otherPaths = [...newHomes.map(directories.projectOf), ...(place ? pathsThrough(links, place.project) : [])];
  return {
    key,
    id,
    profile: profile.name,
    standing,
    inProfile,
    inVault,
    // Work that went on in a stub counts too.
    lastActive: stub ? Math.max(facts.lastActive, factsIn(stub, scanned.get(stub.path)).lastActive) : facts.lastActive,
    activeBeforeStub: stub && facts.lastActive,
    cwd,
    turns: facts.turns,
    replied: facts.replied,
    title: facts.title,
    named: facts.named,
    branch: facts.branch,
    origin: facts.origin,
    borrows: facts.borrows,
    pullRequests: facts.pullRequests,
    slugs: facts.slugs,
    relocations: facts.relocations,
    worktrees: facts.worktrees,
    project: place?.project,
    formerProject: alias !== undefined && facts.cwd !== undefined ? directories.projectOf(facts.cwd) : undefined,
    otherPaths: otherPaths.length > 0 ? otherPaths : undefined,
    directory,
    missingSince:
      place && directory === 'deleted' ? (memory.observations.missingSince[place.project] ?? memory.now) : undefined,
    running: runningIds.has(id),
    restoredAt: memory.holds.get(id),
    purged: standing === 'vanished' && !inProfile && isPurged(pair, key, profiles, memory),
    unreadable: result && 'problem' in result ? result.problem : undefined,
    behindLink: inProfile?.behindLink ?? false,
  };
}

function pathsThrough(links: readonly Link[], project: string): string[] {
  return links.flatMap(({ path, target }) => (isWithin(project, target) ? path + project.slice(target.length) : []));
}

function factsIn(file: FileInfo, result: ScanResult | undefined): Facts {
  return factsFrom(result && 'reading' in result ? result.reading : { turns: 0 }, file.mtimeMs);
}

/** A tombstone from before the session was last seen is about an earlier deletion, which was taken back. */
function isPurged(
  { profile, main: { folder, id } }: Pair,
  key: string,
  profiles: readonly Profile[],
  { observations, holds }: Memory,
): boolean {
  const lastSeen = observations.lastSeen[key] ?? observations.scannedAt ?? Infinity;
  // It lies in whichever of the profiles that share the store the purge was run in.
  return profiles
    .filter(({ primary }) => primary === profile.primary)
    .some(({ store }) => {
      const tombstone = attempt(() => fileAt(`${store.root}/${tombstoneOf(folder, id)}`));
      return tombstone !== undefined && tombstone.mtimeMs > Math.max(lastSeen, holds.get(id) ?? 0);
    });
}
