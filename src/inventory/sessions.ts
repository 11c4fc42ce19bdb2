// Puts a session together from its files, their facts and what sessionctl remembers.
import { AGENTS } from '../agents/index.js';
import { NAMINGS, projectFolderFor } from '../agents/names.js';
import { groupBy, maxBy, unique } from '../model/collections.js';
import type { FileInfo } from '../model/files.js';
import type { Profile } from '../model/inventory.js';
import {
  type Copy,
  type Facts,
  type JointFacts,
  mainCopy,
  type Session,
  sessionKey,
  transcriptsIn,
} from '../model/session.js';
import { noteOf } from '../model/stored/ledger.js';
import type { SavedState } from '../model/stored/saved-state.js';
import { factsFrom, joinReadings } from '../agents/reading.js';
import type { ScanResult } from './scan-result.js';
import type { ProjectNames } from './projects/project-names.js';
import { DAMAGED_PACK } from './vault/packed-copy.js';
import type { Pair } from '../agents/listing.js';

export interface Known {
  scanned: ReadonlyMap<string, ScanResult>;
  saved: SavedState;
  names: ProjectNames;
  runningIds: ReadonlySet<string>;
  profiles: readonly Profile[];
}

export function toSession(pair: Pair, { scanned, saved, names, runningIds, profiles }: Known): Session {
  const { profile, standing, inProfile, inVault, main } = pair;
  const { id, folder, transcript } = main;
  const key = sessionKey(profile.name, folder, id);
  const result = scanOf(main, scanned);
  const facts = factsIn(transcript, result);
  const naming = NAMINGS[profile.agent];
  // A session that lies in no project folder counts as filed where it was last used.
  const filedUnder = naming.projects ? folder : projectFolderFor(facts.relocations?.at(-1) ?? facts.cwd ?? '/');
  const place = names.projectFieldsOf(id, filedUnder, facts);
  const parts = naming.partsIn && unique([id, ...main.items.flatMap(({ slot }) => naming.partsIn?.(slot) ?? [])]);
  const bases = facts.bases?.filter((base) => !parts?.includes(base));
  return {
    key,
    id,
    agent: profile.agent,
    profile: profile.name,
    standing,
    inProfile,
    inVault,
    // The planner sets it in a spread, and V8 gives a spread that gains a field a hidden class of its own.
    archivedBy: undefined,
    own: undefined,
    lastActive: facts.lastActive,
    startedAt: facts.startedAt,
    cwd: place.cwd,
    turns: facts.turns,
    // A fork also has the turns of its base.
    hasMoreTurns: bases?.length ? true : facts.hasMoreTurns,
    bases: bases?.length ? bases : undefined,
    parts,
    replied: facts.replied,
    title: facts.title,
    named: saved.aliases.get(id)?.wasNamed ? undefined : facts.named,
    scheduled: facts.scheduled,
    branch: facts.branch,
    origin: facts.origin,
    borrows: facts.borrows,
    pullRequests: facts.pullRequests,
    slugs: facts.slugs,
    relocations: facts.relocations,
    worktrees: facts.worktrees,
    project: place.project,
    formerProjects: place.formerProjects,
    otherPaths: place.otherPaths,
    projectHere: place.projectHere,
    guesses: place.guesses,
    repository: place.repository,
    inNamedFolder: place.inNamedFolder,
    directory: place.directory,
    missingSince: place.missingSince,
    running: parts?.some((part) => runningIds.has(part)) ?? runningIds.has(id),
    remote: result && 'reading' in result ? result.reading.startedRemotely : undefined,
    restoredAt: saved.holds.get(id),
    isPackable: saved.packable.has(id),
    purged: standing === 'vanished' && !inProfile && isPurged(pair, profiles, saved),
    unreadable: main.pack?.isDamaged ? DAMAGED_PACK : result && 'problem' in result ? result.problem : undefined,
    behindLink: inProfile?.behindLink ?? false,
  };
}

/** A name or a fresh message in a profile counts for what its part of the vault has under that id, and the other way round. */
export function joinFacts(sessions: readonly Session[], scanned: Known['scanned']): void {
  const besideMain = (session: Session): JointFacts[] =>
    [session.inProfile, session.inVault].flatMap((copy) => {
      const result = copy && copy !== mainCopy(session) ? scanned.get(copy.transcript.path) : undefined;
      if (!copy || !result) return [];
      return { ...factsIn(copy.transcript, result), unreadable: 'problem' in result ? result.problem : undefined };
    });
  const stored = new Set(sessions.flatMap(({ id, inVault }) => (inVault ? id : [])));
  const namesakes = groupBy(
    sessions.filter(({ id }) => stored.has(id)),
    ({ id, profile }) => `${profile}/${id}`,
  );
  for (const group of namesakes.values()) {
    const all = [...group.map(jointFactsOf), ...group.flatMap(besideMain)];
    if (all.length === 1) continue;
    const named = all.filter((it) => it.named).sort((a, b) => b.lastActive - a.lastActive)[0];
    const origins = unique(all.flatMap(({ origin }) => origin ?? []));
    for (const session of group) {
      Object.assign(session, {
        own: jointFactsOf(session),
        lastActive: maxBy(all, ({ lastActive }) => lastActive),
        turns: maxBy(all, ({ turns }) => turns),
        replied: all.some(({ replied }) => replied),
        title: session.named ? session.title : (named?.title ?? session.title),
        named: named !== undefined || (all.some((it) => it.named === undefined) ? undefined : false),
        // Two origins make it unknown, which protects. Only the desktop app's protects more.
        origin: origins.length > 1 ? origins.find((it) => it === 'desktop') : origins[0],
        unreadable: session.unreadable ?? besideMain(session).find((it) => it.unreadable)?.unreadable,
      });
    }
  }
}

function jointFactsOf({ lastActive, turns, replied, title, named, origin, unreadable }: Session): JointFacts {
  return { lastActive, turns, replied, title, named, origin, unreadable };
}

/** A pack's note has the reading of all its transcripts. */
function scanOf(copy: Copy, scanned: Known['scanned']): ScanResult | undefined {
  const first = scanned.get(copy.transcript.path);
  if (copy.pack || copy.items[1]?.role !== 'transcript' || !first) return first;
  const all = transcriptsIn(copy).flatMap(({ path }) => scanned.get(path) ?? []);
  const readings = all.flatMap((it) => ('reading' in it ? it.reading : []));
  return all.find((it) => 'problem' in it) ?? { ...first, reading: joinReadings(readings) };
}

function factsIn(file: FileInfo, result: ScanResult | undefined): Facts {
  return factsFrom(result && 'reading' in result ? result.reading : { turns: 0 }, file.mtimeMs);
}

/** A tombstone from before the session was last seen is about an earlier deletion, which was taken back. */
function isPurged(
  { profile, main: { folder, id } }: Pair,
  profiles: readonly Profile[],
  { observations, holds, ledger }: SavedState,
): boolean {
  const lastSeen = noteOf(ledger(), { profile: profile.name, id }).lastSeen ?? observations.scannedAt ?? Infinity;
  // The tombstone is in the profile that ran the purge, which may be any that shares the store.
  return profiles
    .filter(({ primary }) => primary === profile.primary)
    .some(
      ({ agent, store }) =>
        (AGENTS[agent].files.purgedAt?.(store.root, folder, id) ?? 0) > Math.max(lastSeen, holds.get(id) ?? 0),
    );
}
