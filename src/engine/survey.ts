import { byAgent } from '../agents/index.js';
import { everyIdIn } from '../inventory/known-ids.js';
import { agentsNamedBy, type Given } from '../inventory/named-agents.js';
import { type Scan, scan, type ScanOptions } from '../inventory/scan.js';
import { takeSnapshot } from '../inventory/snapshot.js';
import { lostFromVault } from '../inventory/vault/lost-archives.js';
import { AGENT_NAMES } from '../model/agents.js';
import { unique } from '../model/collections.js';
import { idOf } from '../model/session.js';
import { markRottenPacks } from '../inventory/vault/scrub.js';
import { selectorsOf } from '../model/policy.js';
import { tellApartFrom } from '../model/short-ids.js';
import { relocatedTrash } from '../model/stored/relocation.js';
import type { SavedState } from '../model/stored/saved-state.js';
import { findUnsafeExportFolders } from '../policy/export-folders.js';
import { PolicyError } from '../policy/problems.js';
import { findMisnamedProfiles } from '../policy/profile-names.js';
import { findBeatenRules } from '../policy/shadowing.js';
import { policyFor } from '../policy/machine-filter.js';
import { type PlanInput, planInputOf } from '../rules/world.js';
import { loadSavedState } from '../state/saved-state.js';
import { excludeFromTimeMachine } from '../system/time-machine.js';
import type { Context } from './context.js';
import { todayOf } from './current-folders.js';
import { loadBaseline } from './changing/prune-limit-baseline.js';

/** The machine as it is now, ready to be planned on. Its policy has only the rules for this machine. */
export interface Survey extends PlanInput {
  inventory: Scan;
  saved: SavedState;
}

export interface SurveyOptions {
  /** Compare files by their bytes even when size and mtime agree. */
  thorough?: boolean;
  /** Whether to search for credentials. By default, when a rule asks. */
  secrets?: boolean;
  /** Only the sessions of this folder's project are needed, and only to be listed. */
  within?: string;
  around?: ScanOptions['around'];
  narrow?: ScanOptions['narrow'];
  selectors?: ScanOptions['selectors'];
  /** Few sessions will be looked at, so their side files are walked on demand, and no snapshot is taken. */
  few?: boolean;
  /** Go on with a policy that does not fit this machine, as one that names a profile that is not here. */
  unchecked?: boolean;
  /** Also read the folders of agents that the policy does not list. For a command that changes nothing, or takes a change back. */
  everyAgent?: boolean;
  /** Also read those of an agent that one of these ids or profiles belongs to. */
  given?: Given;
}

/** For a command that consults no rule, and so must work whatever the rules say. */
export const WITHOUT_RULES: SurveyOptions = { secrets: false, unchecked: true, few: true };

export async function survey(
  { places, policy, progress, onListed }: Context,
  { thorough, secrets, within, around, narrow, selectors, few, unchecked, everyAgent, given = {} }: SurveyOptions = {},
): Promise<Survey> {
  const now = Date.now();
  const local = policyFor(places, policy);
  const saved = loadSavedState(places, now);
  const searches =
    secrets ?? local.rules.flatMap(selectorsOf).some(({ containsSecret }) => containsSecret !== undefined);
  // A search for secrets needs a whole scan: it drops its cache entries for the files that it is not given.
  const inventory = await scan({
    places,
    policy: local,
    saved,
    agents: everyAgent ? AGENT_NAMES : agentsNamedBy(given, local, places, saved),
    selectors,
    thorough,
    within: searches ? undefined : within,
    around: searches ? undefined : around,
    narrow: searches ? undefined : narrow,
    progress,
    onListed,
  });
  if (inventory.sessions.some(({ inVault }) => inVault?.pack)) markRottenPacks(inventory, saved.ledger().scrub);
  tellApartFrom(() => everyIdIn(inventory));
  if (!few) takeSnapshot(inventory);
  inventory.trash = relocatedTrash(saved.trash, todayOf(inventory, { places, policy }));
  if (inventory.isWhole)
    for (const [{ cleanup }, profiles] of byAgent(inventory.profiles))
      cleanup?.noteOverrides({ ...inventory, profiles }, places);
  if (searches) {
    const { searchForSecrets } = await import('../inventory/secrets/search.js');
    inventory.probes.secretsIn = await searchForSecrets(inventory, places.cacheDir, progress);
  }
  if (places.os === 'macos') excludeFromTimeMachine([places.cacheDir]);
  const input = planInputOf(local, inventory, now);
  if (!unchecked) checkAgainstMachine(input);
  inventory.lostIds = () => lostFromVault(inventory, saved.ledger()).map(idOf);
  inventory.baseline = () => loadBaseline(saved.ledger(), input);
  return { ...input, inventory, saved };
}

/** For a removal that a person asks for: its criteria and the retain rules see every agent that was scanned. */
export function withScannedAgents(surveyed: Survey): Survey {
  const agents = unique(surveyed.inventory.profiles.flatMap(({ agent, isLeftOut }) => (isLeftOut ? [] : agent)));
  return { ...surveyed, policy: { ...surveyed.policy, agents } };
}

/** The faults of a policy that only this machine shows. */
export function checkAgainstMachine({ policy, inventory, backups }: PlanInput): void {
  const problems = [
    ...findMisnamedProfiles(policy, inventory.profiles),
    ...findUnsafeExportFolders(policy, inventory),
    ...findBeatenRules(policy.rules, (name) => backups.has(name)),
  ];
  if (problems.length > 0) throw new PolicyError(problems);
}
