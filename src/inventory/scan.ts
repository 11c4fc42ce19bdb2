import { groupBy, memoize, once } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { type FileInfo, fileTree } from '../model/files.js';
import type { Inventory, Leftover, Probes, Profile } from '../model/inventory.js';
import type { Memory, Progress } from '../model/memory.js';
import type { Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import { borrowedSlot, type Facts, type Item, mainCopy, type Session, sessionKey } from '../model/session.js';
import { Comparer } from './comparer.js';
import { Directories, repositoryAbove } from './directories.js';
import { AgentOwners, scanTranscripts } from './facts.js';
import { encodeProject, ID_LENGTH, isVolatile, tombstoneOf } from './layout.js';
import { type Listing, listStore } from './listing.js';
import { runningIdsIn } from './liveness.js';
import { Mounts } from './mounts.js';
import { type Pair, pairCopies } from './pairing.js';
import { findStores } from './profiles.js';
import type { ScanResult } from './transcript/continuation.js';
import { digestOf, factsFrom } from './transcript/reading.js';
import { fileAt, readSmallFile, realPathOf, treeAt } from './trees.js';

export interface ScanOptions {
  places: Places;
  policy: Policy;
  memory: Memory;
  /** Compare files by their bytes even when size and mtime agree. For commands that handle a few sessions. */
  thorough?: boolean;
  progress?: Progress;
}

export interface Scan extends Inventory {
  /** Keeps what the probes have found out for the next scan. */
  saveCache(): void;
}

const NOTHING: Listing = { copies: [], leftovers: [], blindSpots: [] };

/** Reads every profile and the vault. It writes only to the cache. */
export async function scan({ places, policy, memory, thorough = false, progress }: ScanOptions): Promise<Scan> {
  const directories = new Directories(places.home, new Mounts());
  const { profiles, vault } = findStores(places, policy, { memory, directories });
  let scanned = new Map<string, ScanResult>();
  const fingerprintOf = ({ path }: FileInfo): string | undefined => {
    const result = scanned.get(path);
    return result && 'fingerprint' in result ? result.fingerprint : undefined;
  };
  const comparer = new Comparer(places.cacheDir, (a, b) => {
    const [first, second] = [fingerprintOf(a), fingerprintOf(b)];
    return !thorough && (first === undefined || second === undefined || first === second);
  });

  const { pairs, leftovers } = listProfiles(profiles, vault.online, places.cacheDir, comparer.compare);
  const transcripts = pairs.flatMap(({ main, inProfile }) =>
    inProfile && inProfile !== main ? [main.transcript, inProfile.transcript] : main.transcript,
  );
  scanned = await scanTranscripts(transcripts, places.cacheDir, progress);
  const runningIds = runningIdsIn(profiles.flatMap((it) => (it.availability === 'online' ? it.store.root : [])));
  const sessions = pairs.map((pair) => toSession(pair, { scanned, memory, directories, runningIds }));

  return {
    profiles,
    sessions,
    leftovers,
    runningIds,
    restoredPaths: memory.holds,
    vault,
    trash: memory.trash,
    aliasFolder: memory.aliasFolder,
    clockJumpedAt: memory.observations.clockJumpedAt,
    probes: {
      compare: comparer.compare,
      isVolatile,
      resolveProject: directories.resolveProject,
      borrowedItems: borrowedItemsAmong(sessions, leftovers),
      factsDigest({ path }) {
        const result = scanned.get(path);
        return result && 'reading' in result ? digestOf(result.reading) : undefined;
      },
      secretsIn: () => undefined,
      treeAt: memoize(treeAt),
      textAt: (path) => attempt(() => readSmallFile(path))?.toString(),
      folderFor: (directory) => encodeProject(realPathOf(directory)),
      memoryFolderOf(session) {
        const repository =
          session.directory === 'present' && session.project !== undefined
            ? repositoryAbove(session.project)
            : undefined;
        return repository === undefined ? mainCopy(session).folder : encodeProject(repository);
      },
    },
    saveCache: () => comparer.save(),
  };
}

function listProfiles(
  profiles: readonly Profile[],
  hasVault: boolean,
  cacheDir: string,
  compare: Probes['compare'],
): { pairs: Pair[]; leftovers: Leftover[] } {
  const agents = new AgentOwners(cacheDir);
  const { ownerOf } = agents;
  const listed = profiles.map((profile) => {
    const { name, store, availability, primary } = profile;
    const aliases = profiles
      .filter((other) => other.primary === name && other.store.root !== store.root)
      .map((it) => it.store.root);
    const own =
      availability === 'online' && primary === name
        ? listStore(store, { aliases: [...new Set(aliases)], ownerOf })
        : NOTHING;
    const safe = hasVault ? listStore(profile.vault, { isVault: true, ownerOf }) : NOTHING;
    profile.blindSpots = [...own.blindSpots, ...safe.blindSpots];
    return {
      pairs: pairCopies(profile, own.copies, safe.copies, compare),
      leftovers: own.leftovers.map((leftover) => ({ ...leftover, profile: name })),
    };
  });
  agents.save();
  return { pairs: listed.flatMap((it) => it.pairs), leftovers: listed.flatMap((it) => it.leftovers) };
}

interface Known {
  scanned: ReadonlyMap<string, ScanResult>;
  memory: Memory;
  directories: Directories;
  runningIds: ReadonlySet<string>;
}

function toSession({ profile, standing, inProfile, inVault, main }: Pair, known: Known): Session {
  const { memory, directories } = known;
  const { id, folder, transcript } = main;
  const key = sessionKey(profile.name, folder, id);
  const factsOf = (file: FileInfo): Facts => {
    const read = known.scanned.get(file.path);
    return factsFrom(read && 'reading' in read ? read.reading : { turns: 0 }, file.mtimeMs);
  };
  const result = known.scanned.get(transcript.path);
  const facts = factsOf(transcript);
  const alias = memory.aliases.get(id);
  const cwd = alias ?? facts.cwd;
  const place = cwd === undefined ? undefined : directories.examine(cwd);
  const directory = place ? directories.stateFor(place, facts.lastActive) : 'unknown';
  const restoredAt = memory.holds.get(id);
  const isPurged = (): boolean => {
    const { lastSeen, scannedAt } = memory.observations;
    const tombstone = attempt(() => fileAt(`${profile.store.root}/${tombstoneOf(folder, id)}`));
    return (
      tombstone !== undefined && tombstone.mtimeMs > Math.max(lastSeen[key] ?? scannedAt ?? Infinity, restoredAt ?? 0)
    );
  };
  return {
    key,
    id,
    profile: profile.name,
    standing,
    inProfile,
    inVault,
    // Work that went on in a stub counts too.
    lastActive:
      inProfile && inProfile !== main
        ? Math.max(facts.lastActive, factsOf(inProfile.transcript).lastActive)
        : facts.lastActive,
    cwd,
    turns: facts.turns,
    replied: facts.replied,
    title: facts.title,
    named: facts.named,
    branch: facts.branch,
    origin: facts.origin,
    borrows: facts.borrows,
    pullRequests: facts.pullRequests,
    project: place?.project,
    formerProject: alias !== undefined && facts.cwd !== undefined ? directories.examine(facts.cwd).project : undefined,
    directory,
    missingSince:
      place && directory === 'deleted' ? (memory.observations.missingSince[place.project] ?? memory.now) : undefined,
    running: known.runningIds.has(id),
    restoredAt,
    purged: standing === 'vanished' && !inProfile && isPurged(),
    unreadable: result && 'problem' in result ? result.problem : undefined,
    behindLink: inProfile?.behindLink ?? false,
  };
}

/** A fork has no side folder of its own: it points into that of its parent, which may be only a leftover by now. */
function borrowedItemsAmong(sessions: readonly Session[], leftovers: readonly Leftover[]): Probes['borrowedItems'] {
  const sideFolders = once(() => {
    const items = [
      ...sessions.flatMap(({ profile, inProfile }) => inProfile?.items.map((item) => ({ profile, item })) ?? []),
      ...leftovers,
    ];
    const sides = items.filter(({ item }) => item.role === 'side');
    return groupBy(sides, ({ item }) => item.path.slice(-ID_LENGTH));
  });
  return (session) =>
    session.borrows.flatMap((pointer): Item[] => {
      const lenders = sideFolders().get(pointer.slice(0, ID_LENGTH)) ?? [];
      const lender = lenders.find(({ profile }) => profile === session.profile) ?? lenders[0];
      const file = lender?.item.files.find(({ path }) => path.endsWith(pointer));
      return file ? [{ ...fileTree(file), slot: borrowedSlot(session.id, pointer), role: 'borrowed' }] : [];
    });
}
