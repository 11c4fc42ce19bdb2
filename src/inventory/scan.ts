import { byAgent, openSessionsIn } from '../agents/index.js';
import { NAMINGS } from '../agents/names.js';
import type { AgentName } from '../model/agents.js';
import { unique } from '../model/collections.js';
import type { FileInfo } from '../model/files.js';
import type { Inventory, Leftover, Probes, Profile } from '../model/inventory.js';
import { plainStartOf } from '../model/paths.js';
import type { Places } from '../model/places.js';
import { type Policy, type Selector, selectorsOf } from '../model/policy.js';
import type { LooseCopy } from '../model/session-copy.js';
import { type Copy, transcriptsIn } from '../model/session.js';
import type { SavedState, Progress, SeenNames } from '../model/stored/saved-state.js';
import { Mounts } from '../system/mounts.js';
import { Comparer } from './cached-compare.js';
import { readWholeWhere, scanTranscripts } from './cached-facts.js';
import type { Found, ListedCopy, Lister, Listing, Pair } from '../agents/listing.js';
import type { Reading } from '../agents/reading.js';
import { compareFiles } from './compare.js';
import type { ScanResult } from './scan-result.js';
import { copyProbesFor } from './copy-probes.js';
import { openExports } from './exports/folders.js';
import { OtherHostsListing } from './other-hosts.js';
import { probesFor } from './probes.js';
import { findStores } from './profiles.js';
import { FolderIndex } from './projects/folder-index.js';
import { Directories } from './projects/folder-state.js';
import { ProjectNames } from './projects/project-names.js';
import { WorkedOnFiles } from './projects/worked-on-files.js';
import { purgesAmong } from './purged-projects.js';
import { forgetUnscannedSpeech } from './search/speech-cache.js';
import { joinFacts, toSession } from './sessions.js';
import { textProbesFor } from './text-probes.js';
import { formerVaultsAmong } from './vault/former-vaults.js';
import { furtherCopiesIn } from './vault/further-copies.js';
import { consultWitnesses } from './vault/last-seen-transcripts.js';
import { PackNotes } from './vault/pack-cache.js';
import { notedScanOf } from './vault/packed-copy.js';
import { pairCopies } from './vault/pairing.js';
import { needsWhole } from './whole-readings.js';

export interface ScanOptions {
  places: Places;
  policy: Policy;
  saved: SavedState;
  /** Those whose folders are read. By default the policy's. Of any other, only its part of the vault is. */
  agents?: readonly AgentName[];
  /** What a command chooses by. Like a rule's, these may need a large transcript to be read whole. */
  selectors?: readonly Selector[];
  /** Compare files by their bytes even when size and mtime agree. For commands that handle a few sessions. */
  thorough?: boolean;
  /** Sessions that are not of this folder's project may be left out. Such a scan is only for listing. */
  within?: string;
  /** Likewise, if some id starts with this word, sessions in other folders than its own may be left out. */
  around?: string;
  /** Only the sessions with the id of a copy that it returns are needed. Such a scan is only for listing too. */
  narrow?: <T extends Copy>(mainCopies: readonly T[]) => T[];
  progress?: Progress;
  onListed?: (sessions: number) => void;
}

export interface Scan extends Inventory {
  /** False after a scan of one project, or a narrowed one. */
  isWhole: boolean;
  seenNames: () => SeenNames;
  /** Keeps what the probes have found out for the next scan. */
  saveCache(): void;
}

const NOTHING: Listing = { copies: [], leftovers: [], blindSpots: [], linkTargets: [] };

/** Reads every profile and the vault. It writes only to the cache. */
export async function scan(options: ScanOptions): Promise<Scan> {
  const { places, policy, saved, thorough = false, within, around = '', narrow, progress, onListed } = options;
  const { cacheDir } = places;
  const directories = new Directories(places.home, new Mounts());
  const { profiles, ofOtherHosts, vault } = findStores(places, policy, { saved, directories }, options.agents);
  const filed = profiles.filter(({ agent }) => NAMINGS[agent].projects);
  const online = filed.filter(({ availability }) => availability === 'online').map(({ store }) => store);
  const index = new FolderIndex(cacheDir, [...online, ...(vault.online ? filed.map((profile) => profile.vault) : [])]);
  const scanned = new Map<string, ScanResult>();
  const cwds = (): string[] => unique([...cwdsIn(scanned), ...index.cwdsOutside(projectFolders)]);
  const workedOn = new WorkedOnFiles(cacheDir, scanned);
  const names = new ProjectNames(directories, saved, {
    namedFolders: foldersNamedBy(policy),
    otherHomes: ofOtherHosts.flatMap(({ marker }) => marker.home ?? []),
    cwds,
    filesWorkedOn: workedOn.in,
    linksTo: index.linksTo,
  });
  const projectFolders =
    within === undefined ? index.foldersWith(around) : index.projectFoldersOf(names.projectOf(within), names.projectOf);

  // A tool that masks a secret may keep the file's size and mtime, and the vault would then keep the secret unnoticed.
  const isInVault = ({ path }: FileInfo): boolean => path.startsWith(`${vault.root}/`);
  const comparer = new Comparer(
    cacheDir,
    (a, b) => !thorough && !isInVault(a) && !isInVault(b) && haveLikeEnds(scanned.get(a.path), scanned.get(b.path)),
  );
  const { compare } = comparer;
  const packNotes = new PackNotes(cacheDir);
  const setting = { places, policy, saved, projectFolders, compareFiles, packNotes, onListed };
  const otherHosts = new OtherHostsListing(ofOtherHosts, setting);
  const listings = byAgent(profiles).map(([agent, own]) => {
    const lister = agent.files.lister({ ...setting, profiles: own });
    return { agent, lister, ...listProfiles(own, lister, vault.online, compare) };
  });
  packNotes.save(!projectFolders);
  const listed = listings.flatMap(({ pairs }) => pairs);
  for (const { inVault } of listed) if (inVault?.pack) scanned.set(inVault.transcript.path, notedScanOf(inVault));
  const transcripts = listed.flatMap((pair) => transcriptsOf(pair, compare)).concat(otherHosts.transcripts());
  await scanTranscripts(transcripts, scanned, { cacheDir, isWhole: !projectFolders, progress });
  if (!projectFolders) forgetUnscannedSpeech(cacheDir, scanned, saved.trash.root);
  const selectors = policy.rules.flatMap(selectorsOf).concat(options.selectors ?? []);
  await readWholeWhere(needsWhole(selectors, directories.isPresent), transcripts, scanned, { cacheDir, progress });
  const readingOf = ({ transcript }: Copy): Reading | undefined => {
    const result = scanned.get(transcript.path);
    return result && 'reading' in result ? result.reading : undefined;
  };
  const settled = listings.map((it) => ({ ...it, ...it.lister.settle(it, readingOf) }));
  const pairs = settled.flatMap((it) => it.pairs);
  const leftovers = settled.flatMap((it) => it.leftovers);
  const running = openSessionsIn(profiles);
  const runningIds = new Set(running.map(({ sessionId }) => sessionId));
  const known = { scanned, saved, names, runningIds, profiles };
  const neededIds = narrow && new Set(narrow(pairs.flatMap(copiesToSearch)).map(({ id }) => id));
  const sessions = pairs.filter(({ main }) => neededIds?.has(main.id) ?? true).map((pair) => toSession(pair, known));
  const extras = settled.map(({ agent, lister, leftovers }) =>
    lister.complete(
      sessions.filter((session) => session.agent === agent.name),
      leftovers,
    ),
  );
  joinFacts(sessions, scanned);
  consultWitnesses(sessions, saved);
  if (sessions.length === pairs.length) index.update(sessions, profiles, projectFolders);
  workedOn.save(!projectFolders && !narrow);

  return {
    profiles,
    sessions,
    otherHosts: otherHosts.settle(readingOf, known),
    leftovers,
    vaultLeftovers: listings.flatMap((it) => it.vaultLeftovers),
    runningIds,
    runningSince: Math.min(...running.map(({ startedAt }) => startedAt)),
    sharedFolders: extras.find((it) => it.sharedFolders)?.sharedFolders,
    agentWorktrees: () => extras.flatMap((it) => it.agentWorktrees?.() ?? []),
    restoredPaths: saved.holds,
    vault,
    formerVaults: formerVaultsAmong(Object.keys(saved.observations.vaults), vault.root, directories),
    trash: saved.trash,
    aliasFolder: saved.aliasFolder,
    pins: saved.pins,
    missedBefore: new Set(saved.observations.missed),
    purges: () => purgesAmong({ profiles, sessions, leftovers }, saved),
    clockJumpedAt: saved.observations.clockJumpedAt,
    isWhole: !projectFolders && !narrow,
    seenNames: () => names.seen(),
    exports: openExports(policy, { places, profiles, vault, saved, directories }),
    probes: probesFor({ sessions, leftovers, scanned, directories, compare }),
    texts: textProbesFor(known, { policy, places, extras, vault }),
    copies: copyProbesFor(
      listings.flatMap(({ loose }) => loose),
      comparer,
      thorough,
    ),
    saveCache: () => comparer.save(scanned),
  };
}

function foldersNamedBy({ rules }: Policy): string[] {
  const patterns = rules.flatMap(selectorsOf).flatMap(({ project = [] }) => project);
  return unique(patterns.map(plainStartOf)).filter((folder) => folder !== '');
}

function cwdsIn(scanned: ReadonlyMap<string, ScanResult>): string[] {
  return [...scanned.values()].flatMap((result) =>
    'reading' in result ? [result.reading.cwd ?? [], result.reading.relocations ?? []].flat() : [],
  );
}

function haveLikeEnds(a: ScanResult | undefined, b: ScanResult | undefined): boolean {
  return !a || !b || !('fingerprint' in a && 'fingerprint' in b) || a.fingerprint === b.fingerprint;
}

/** A safety copy whose every byte is in its original has no facts of its own. */
function transcriptsOf({ inProfile, inVault, main }: Pair, compare: Probes['compare']): FileInfo[] {
  const isRead =
    inVault && !inVault.pack && (inVault === main || !compare(main.transcript, inVault.transcript).byBytes);
  return [isRead ? transcriptsIn(inVault) : [], inProfile ? transcriptsIn(inProfile) : []].flat();
}

function copiesToSearch({ main, inProfile }: Pair): ListedCopy | ListedCopy[] {
  return inProfile && inProfile !== main ? [main, inProfile] : main;
}

function listProfiles(
  profiles: readonly Profile[],
  lister: Lister,
  hasVault: boolean,
  compare: Probes['compare'],
): Found & { vaultLeftovers: Leftover[]; loose: LooseCopy[] } {
  const listed = profiles.map((profile) => {
    const { name, availability, primary } = profile;
    const own = availability === 'online' && primary === name ? lister.listProfile(profile) : NOTHING;
    const safe = hasVault ? lister.listVault(profile) : NOTHING;
    profile.linkTargets = own.linkTargets;
    profile.blindSpots = [...own.blindSpots, ...safe.blindSpots];
    return {
      pairs: pairCopies(profile, own.copies, safe.copies, compare),
      own,
      safe,
      further: hasVault ? furtherCopiesIn(profile) : undefined,
    };
  });
  return {
    pairs: listed.flatMap((it) => it.pairs),
    leftovers: listed.flatMap(({ own }) => own.leftovers),
    vaultLeftovers: listed.flatMap(({ safe, further }) => [...safe.leftovers, ...(further?.leftovers ?? [])]),
    loose: listed.flatMap(({ own, safe, further }) => [own.loose ?? [], safe.loose ?? [], further?.loose ?? []].flat()),
  };
}
