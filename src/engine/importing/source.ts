// Reads another home, profile, vault or backup with the scan that reads our own. Nothing is written to it.
import { basename, dirname } from 'node:path';
import { EVERY_AGENT } from '../../agents/index.js';
import { NAMINGS } from '../../agents/names.js';
import { readRecord } from '../../inventory/markers.js';
import { findUndeclared } from '../../inventory/profile-folders.js';
import { scan } from '../../inventory/scan.js';
import { LABEL_FILE } from '../../inventory/vault/slots.js';
import { tokensIn } from '../../inventory/vault/writers.js';
import { AGENT_NAMES, type AgentName, USUAL_PROFILES } from '../../model/agents.js';
import { listOf, unique } from '../../model/collections.js';
import { attempt, errorMessage, EXIT, UserError } from '../../model/errors.js';
import { isWithin } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import type { Notice } from '../../model/plan.js';
import { NO_POLICY, type Policy } from '../../model/policy.js';
import type { Shipment } from '../../model/portable.js';
import { inTodaysHome } from '../../model/stored/former-homes.js';
import { MARKER_FILE } from '../../model/stored/records.js';
import type { SavedState } from '../../model/stored/saved-state.js';
import { copiesOutsideTrash } from '../../planner/copies/every-copy.js';
import { loadPolicy } from '../../policy/load.js';
import { findPolicyFile } from '../../policy/locate.js';
import { notice } from '../../report/notices/index.js';
import { planInputOf } from '../../rules/world.js';
import { loadSavedState } from '../../state/saved-state.js';
import { isFolder, listableNamesIn, realPathOf } from '../../system/trees.js';
import type { Context } from '../context.js';
import { resolvePlaces } from '../places.js';
import { shipmentOf, unseenNotices } from './shipment.js';

/** How a scan is to see a source. */
export interface SourceLayout {
  /** All that is read lies in it. */
  root: string;
  places: Places;
  policy: Policy;
  saved: SavedState;
  homes: string[];
  /** Set for a profile by itself, whose name may mean nothing here. */
  lone?: string;
  /** Those that count as backups, if not by their markers. */
  backups?: ReadonlySet<string>;
  notices?: Notice[];
}

interface Declared {
  name: string;
  path: string;
  agent: AgentName;
}

/** `scratch` is an empty folder, which stands in for what the source has none of. */
export function emptyLayout(
  root: string,
  scratch: string,
  profiles: readonly Declared[],
  { places: own }: Context,
): SourceLayout {
  const places = placesAt(`${scratch}/home`, scratch, own);
  const policy: Policy = {
    ...NO_POLICY,
    profiles: new Map(profiles.map(({ name, path }) => [name, path])),
    profileOptions: new Map(profiles.map(({ name, agent }) => [name, { agent }])),
  };
  return { root, places, policy, saved: loadSavedState(places, Date.now()), homes: [] };
}

/** The source's titles must not stay in our cache. */
function placesAt(home: string, scratch: string, { host, os }: Places): Places {
  return { ...resolvePlaces({}, { home, host, os }), cacheDir: `${scratch}/cache` };
}

export function layoutOfFolder(folder: string, scratch: string, context: Context): SourceLayout {
  const root = realPathOf(folder);
  const layout = (profiles: readonly Declared[] = []): SourceLayout => emptyLayout(root, scratch, profiles, context);
  const homePlaces = placesAt(root, scratch, context.places);
  const defaults = Object.values(NAMINGS).map((naming) => naming.defaultProfileIn(root));
  if ([homePlaces.dataDir, ...defaults].some(isFolder) && !isProfile(root)) return layoutOfHome(homePlaces);

  const vault = [root, `${root}/vault`].find((it) => labelsIn(it).length > 0);
  if (vault !== undefined) {
    const { policy, ...rest } = layout();
    return { ...rest, policy: { ...policy, vault }, homes: labelsIn(vault).flatMap(homeOfProfile) };
  }
  if (labelOf(root) !== undefined)
    throw new UserError(`${folder} is one profile's part of a vault: name the folder above it`);
  const agent = agentOfProfile(root);
  if (agent === undefined) {
    const inside = listableNamesIn(root).filter((name) => isProfile(`${root}/${name}`));
    const hint = inside.length > 0 ? `. These folders in it are: ${inside.slice(0, 5).join(', ')}` : '';
    throw new UserError(`${folder} is no home, profile, vault or backup${hint}`);
  }
  const lone = homeOfProfile(root).length > 0 ? USUAL_PROFILES[agent] : basename(root);
  const homes = [...listOf(readRecord('marker', `${root}/${MARKER_FILE}`)?.home), ...homeOfProfile(root)];
  // Whatever it was there, its sessions are to be used here.
  return { ...layout([{ name: USUAL_PROFILES[agent], path: root, agent }]), homes, lone, backups: new Set() };
}

function agentOfProfile(root: string): AgentName | undefined {
  return EVERY_AGENT.find(({ files, profiles }) => attempt(() => files.idsIn(profiles.open(root)))?.length)?.name;
}

const isProfile = (root: string): boolean => agentOfProfile(root) !== undefined;

const labelOf = (part: string): string | undefined => readRecord('label', `${part}/${LABEL_FILE}`)?.path;

const labelsIn = (vault: string): string[] =>
  listableNamesIn(vault).flatMap((part) => labelOf(`${vault}/${part}`) ?? []);

/** Only a default profile tells its home. */
function homeOfProfile(path: string): string[] {
  const isDefault = Object.values(NAMINGS).some((naming) => naming.defaultProfileIn(dirname(path)) === path);
  return isDefault ? [dirname(path)] : [];
}

/** Of its policy, only the places count, and only those inside the home. */
function layoutOfHome(places: Places): SourceLayout {
  const { home } = places;
  const saved = loadSavedState(places, Date.now());
  const formerHomes = saved.observations.names.homes;
  const stated = attempt(() => loadPolicy(findPolicyFile(places) ?? '', places)) ?? NO_POLICY;
  const here = (path: string): string => inTodaysHome(path, formerHomes, home);
  const isInside = (path: string): boolean => isWithin(realPathOf(path), home);
  const declared = [...stated.profiles].map(([name, path]): [string, string] => [name, here(path)]);
  const vault = stated.vault === undefined ? undefined : here(stated.vault);
  const inside: Policy = {
    ...NO_POLICY,
    profiles: new Map(declared.filter(([, path]) => isInside(path))),
    profileOptions: new Map([...stated.profileOptions].map(([name, { agent }]) => [name, { agent }])),
    vault: vault !== undefined && isInside(vault) ? vault : undefined,
  };
  const undeclared = findUndeclared(inside, places).map(({ name, path }): [string, string] => [name, path]);
  const outside = [...declared.map(([, path]) => path), vault ?? home].filter((path) => !isInside(path));
  return {
    root: home,
    places,
    policy: { ...inside, profiles: new Map([...undeclared, ...inside.profiles]) },
    saved,
    homes: unique([home, ...formerHomes]),
    notices: outside.map((folder) => notice('outside-source', { folder })),
  };
}

export async function readSource(layout: SourceLayout, context: Context): Promise<Shipment> {
  const { root, places, policy, homes, notices = [] } = layout;
  // Reading a vault takes no turn at writing it.
  const saved = { ...layout.saved, tokens: tokensIn(policy.vault ?? `${places.dataDir}/vault`) };
  try {
    const inventory = await scan({
      places,
      policy,
      saved,
      thorough: true,
      agents: AGENT_NAMES,
      progress: context.progress,
    });
    const input = planInputOf(policy, inventory, saved.now);
    const copies = copiesOutsideTrash(inventory);
    const selection = { copies, takesMemory: () => true, mayRead: (path: string) => isWithin(path, root) };
    const shipment = shipmentOf(selection, { inventory, saved, backups: layout.backups ?? input.backups }, context);
    const formerVaults = inventory.formerVaults.filter(selection.mayRead);
    const unseen = unseenNotices({ profiles: inventory.profiles, formerVaults });
    const archivesElsewhere = inventory.profiles.flatMap((it) => it.archivesElsewhere ?? []);
    return { ...shipment, homes, archivesElsewhere, notices: [...notices, ...unseen, ...shipment.notices] };
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`the source cannot be read: ${errorMessage(error)}`, EXIT.failed);
  }
}
