// Keeping each protected session's safety copy whole, and letting it go when the protection lapses.
import { isTranscriptPath } from '../agents/names.js';
import { HABITS } from '../model/agents.js';
import { IN_PROJECT } from '../model/slots.js';
import { isVersionSlot, olderTextSlot, packSlot, versionSlot } from '../inventory/vault/slots.js';
import { listOf, sumBy, unique } from '../model/collections.js';
import { containsAll, type FileInfo, isSameInode } from '../model/files.js';
import { type Inventory, type Probes, profileNamed, type Store } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Draft } from '../model/plan.js';
import { type Copy, isInPack, type Item, mainCopy, type Session, storedItems } from '../model/session.js';
import { bySlot, linesUpBy, lostFiles, placedIn } from '../model/session-files.js';
import type { Step } from '../model/step.js';
import type { Outcome, Ruling } from '../rules/ruling.js';
import type { Selection } from '../rules/selection.js';
import type { PlanInput } from '../rules/world.js';
import { type Arrival, arrivalsAt, copySteps, type Destination, discard, isWanted } from './copies/arrivals.js';
import { followSteps, formerFolders, isLeftBehind } from './copies/follow-moved-session.js';
import { isConversation, olderTextsOf } from './copies/older-text.js';
import { actionOn, type Labels } from './new-action.js';
import { afterUnpacking, noteTextOf, packRemovalSteps } from './unpack.js';

const MOVED: Labels = { rule: null, reason: 'the session was moved to another project folder' };

export interface VaultUpkeep {
  protects: Draft[];
  releases: Draft[];
}

/** With `only`, just the sessions that this rule retains or has copied. */
export function planVault({ remaining, written }: Outcome, input: PlanInput, only?: string): VaultUpkeep {
  const { inventory } = input;
  const upkeep: VaultUpkeep = { protects: [], releases: [] };
  if (!inventory.vault.online) return upkeep;
  const isRun = ({ rule }: Selection): boolean => rule.name === only && rule.action === 'retain';
  for (const ruling of remaining) {
    const { session, selections, verdict } = ruling;
    if (only !== undefined && !written.has(session.key) && !selections.some(isRun)) continue;
    const protection = protectionOf(ruling, input);
    // A packed session with nothing in its profile needs no upkeep.
    if (session.inVault?.pack && !session.inProfile) continue;
    const mayGo = !protection && verdict !== 'held';
    // A pack that a restore left behind needs no room to go.
    const packRelease = mayGo && session.inVault?.pack ? releaseAction(session, inventory) : undefined;
    const actions = packRelease
      ? [packRelease]
      : afterUnpacking(session, inventory, (plain) => {
          const release = surplusAction(ruling, inventory) ?? (mayGo ? releaseAction(plain, inventory) : undefined);
          return listOf(
            release ?? (protection ? protectAction(plain, protection, inventory) : followAction(plain, inventory)),
          );
        });
    (actions.at(-1)?.type === 'release' ? upkeep.releases : upkeep.protects).push(...actions);
  }
  return upkeep;
}

export function protectionOf({ session, selections }: Ruling, { inventory, backups }: PlanInput): Labels | undefined {
  if (!HABITS[session.agent].deletesByItself) return undefined;
  const retaining = selections.find(({ rule }) => rule.action === 'retain');
  if (retaining) return { rule: retaining.rule.name, reason: 'a retain rule matches it' };
  if (!backups.has(session.profile)) return undefined;
  const { store, vault } = profileNamed(inventory, session.profile);
  // On another disk, the vault would take up as much room as the backup.
  return store.device === vault.device ? { rule: null, reason: 'it is in a backup profile' } : undefined;
}

export function protectAction(session: Session, protection: Labels, inventory: Inventory): Draft | undefined {
  const { probes } = inventory;
  const { inProfile } = session;
  if (inProfile?.transcript.kind !== 'file' || session.unreadable !== undefined) return undefined;
  const { vault } = profileNamed(inventory, session.profile);
  const { arrivals, settingAside } = missingFromVault(session, inProfile, vault, probes);
  const updates = [...settingAside, ...copySteps(arrivals, probes, true)];
  const unarchiving = session.standing === 'present' ? unarchiveSteps(session, inventory) : [];
  const steps = [...updates, ...followSteps(session, vault, [...updates, ...unarchiving], probes), ...unarchiving];
  if (steps.length === 0) return undefined;
  return {
    ...upkeepOf(session, protection, steps),
    bytes: sumBy(arrivals, ({ file }) => file.size),
    effect: inProfile.transcript.dev === vault.device ? 'linked' : 'copied',
  };
}

/** For a safety copy that no rule asks for, and that cannot be let go yet. */
function followAction(session: Session, inventory: Inventory): Draft | undefined {
  const steps = followSteps(session, profileNamed(inventory, session.profile).vault, [], inventory.probes);
  return steps.length > 0 ? upkeepOf(session, MOVED, steps) : undefined;
}

/** Drops the safety copy in a moved session's old project folder, once the vault has one in the new folder. */
function surplusAction({ session, world }: Ruling, { probes }: Inventory): Draft | undefined {
  const { id, profile, standing, inProfile, inVault } = session;
  if (standing !== 'vanished' || inProfile || !inVault) return undefined;
  const successor = world.copiesOf(id).find((it) => it.profile === profile && it.standing === 'present' && it.inVault);
  if (!successor) return undefined;
  const originals = bySlot(mainCopy(successor).items);
  const surplus = inVault.items.filter(({ slot }) => slot.startsWith(IN_PROJECT));
  const steps = placedIn(surplus).map(({ slot, file }) => discard(file, originals.get(slot), probes));
  if (!steps.every(({ op }) => op === 'drop')) return undefined;
  const vacate = [folderOf(inVault.transcript.path), ...surplus.flatMap(({ folders }) => folders)];
  return { ...upkeepOf(session, MOVED, steps), type: 'release', effect: 'none', vacate };
}

function upkeepOf(session: Session, labels: Labels, steps: Step[]): Draft {
  return actionOn(session, {
    type: 'protect',
    ...labels,
    effect: 'linked',
    steps,
    ...(isLeftBehind(session) && { vacate: formerFolders(session) }),
  });
}

interface Update {
  arrivals: Arrival[];
  /** Moves the older text of the conversation out of the way of the new. */
  settingAside: Step[];
}

function missingFromVault(session: Session, { folder, items }: Copy, vault: Store, probes: Probes): Update {
  const needed = items.concat(probes.borrowedItems(session, true));
  const { id, inVault, standing } = session;
  const isCurrent = (safe: FileInfo, file: FileInfo, role: Item['role']): boolean =>
    containsAll(probes.compare(safe, file)) && !isStale(safe, file, role, session, probes);
  if (inVault && linesUpBy(needed, inVault.items, isCurrent)) return { arrivals: [], settingAside: [] };

  const destination: Destination = { store: vault, folder, files: bySlot(inVault?.items) };
  const settingAside: Step[] = [];
  const direct = arrivalsAt(destination, placedIn(needed), probes).map((arrival): Arrival => {
    const { slot, item, file, existing, fate } = arrival;
    // A damaged transcript goes to the trash, or a restore would bring it back in place of the whole one.
    if (inVault?.isDamaged && item.role === 'transcript') return { ...arrival, fate: 'newer' };
    if (existing && isStale(existing, file, item.role, session, probes)) return { ...arrival, fate: 'newer' };
    if (!existing || fate !== 'diverged' || standing !== 'present' || !isConversation(arrival, probes)) return arrival;
    settingAside.push({ op: 'move', from: existing.path, to: vault.locate(olderTextSlot(id, slot, existing), folder) });
    return { ...arrival, existing: undefined, fate: 'new' };
  });
  // A file replaces its safety copy only if it contains it. Otherwise it is kept beside it, as a version.
  const parted = direct.filter(({ fate }) => fate === 'diverged').map((it) => ({ ...it, slot: versionSlot(id, it) }));
  const versions = arrivalsAt(destination, parted, probes).map((it) =>
    it.fate === 'diverged' ? { ...it, fate: 'newer' as const } : it,
  );
  const arrivals = [...direct, ...versions].filter(isWanted);
  return { arrivals: arrivals.map((it) => ({ ...it, to: vault.locate(it.slot, folder) })), settingAside };
}

/** Whether to renew a safety copy that has every message: its bytes differ (a new name), or it could be a hard link. */
function isStale(
  safe: FileInfo,
  original: FileInfo,
  role: Item['role'],
  { standing, inVault }: Session,
  probes: Probes,
): boolean {
  // A borrowed file is never renewed: it does not grow, and its original may be in another profile each time.
  if (role === 'borrowed' || standing !== 'present' || isSameInode(safe, original)) return false;
  const { relation, byBytes } = probes.compare(safe, original);
  const isLinkable = inVault?.isLinkable === true && original.kind === 'file' && original.dev === safe.dev;
  return relation === 'same' && (!byBytes || isLinkable);
}

/** Erases the session's archive note, unless it belongs to an archive of the same id in another project folder. */
export function unarchiveSteps({ id, key, profile, inVault }: Session, { probes, sessions }: Inventory): Step[] {
  const notes = inVault?.items.filter(({ role }) => role === 'note') ?? [];
  const isItsArchive = (other: Session): boolean =>
    other.id === id && other.profile === profile && other.key !== key && other.standing === 'archived';
  if (notes.length === 0 || sessions.some(isItsArchive)) return [];
  return notes.map((note) => ({
    op: 'erase',
    path: note.path,
    text: noteTextOf(note, probes),
  }));
}

/** Undefined while the vault has something that the profile has lost: a last copy goes only by a prune rule. */
function releaseAction(session: Session, inventory: Inventory): Draft | undefined {
  const { probes } = inventory;
  const { inProfile, inVault } = session;
  if (session.standing !== 'present' || !inProfile || !inVault || lostFiles(session, probes).length > 0)
    return undefined;
  if (inVault.overwritten || olderTextsOf(session, probes).length > 0) return undefined;
  const originals = bySlot([...inProfile.items, ...probes.borrowedItems(session)]);
  const safe = placedIn(inVault.items.filter(({ role }) => role !== 'note'));
  const isRedundant = safe.every(({ slot, item, file }) => {
    // A pack beside plain files may have work that they lack.
    if (slot === packSlot(session.id)) return false;
    const original = originals.get(slot);
    if (isInPack(item, inVault)) return discard(file, original, probes).op === 'drop';
    // A version of the transcript may be the only copy of what went on in a stub.
    if (isVersionSlot(slot) && isTranscriptPath(slot)) return containsAll(probes.compare(inProfile.transcript, file));
    return !original || probes.isVolatile(file.path) || containsAll(probes.compare(original, file));
  });
  if (!isRedundant) return undefined;
  const { store } = profileNamed(inventory, session.profile);
  return actionOn(session, {
    type: 'release',
    reason: 'no rule retains it any longer',
    steps: [
      ...safe.flatMap(({ slot, item, file }) =>
        isInPack(item, inVault) ? [] : discard(file, originals.get(slot), probes),
      ),
      ...(inVault.pack ? packRemovalSteps(inVault, inVault.pack, store, inProfile.folder) : []),
      ...unarchiveSteps(session, inventory),
    ],
    guards: [{ check: 'exists', path: inProfile.transcript.path }],
    vacate: unique([...formerFolders(session), ...storedItems(inVault).flatMap((item) => item.folders)]),
  });
}

/** Takes away the safety copies of files that an action is about to replace or remove. What only the vault has stays. */
export function unmirrorSteps({ inProfile, inVault }: Session, { probes }: Inventory): Step[] {
  const originals = bySlot(inProfile?.items);
  return placedIn(storedItems(inVault)).flatMap(({ slot, file }) => {
    const step = discard(file, originals.get(slot), probes);
    return step.op === 'drop' ? step : [];
  });
}
