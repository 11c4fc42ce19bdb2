// Keeping each protected session's safety copy whole, and letting it go when the protection lapses.
import { sumBy } from '../model/collections.js';
import { holdsAll } from '../model/files.js';
import { type Inventory, profileNamed } from '../model/inventory.js';
import { type Action, refOf } from '../model/plan.js';
import type { Session } from '../model/session.js';
import type { Step } from '../model/step.js';
import { bySlot, lostFiles, placedIn, versionSlot } from './files.js';
import type { Judgement } from './judge.js';
import { arrivalsAt, copySteps, type Destination, discard, isWanted } from './merge.js';
import type { Setting } from './world.js';

export interface Protection {
  rule: string | null;
  reason: string;
}

export function protectionOf(
  { session, selections }: Judgement,
  { inventory, backups }: Setting,
): Protection | undefined {
  const retaining = selections.find(({ rule }) => rule.action === 'retain');
  if (retaining) return { rule: retaining.rule.name, reason: 'a retain rule matches it' };
  if (!backups.has(session.profile)) return undefined;
  const { store, vault } = profileNamed(inventory, session.profile);
  // On another disk, the vault would take up as much room as the backup.
  return store.device === vault.device ? { rule: null, reason: 'it is in a backup profile' } : undefined;
}

export function protectAction(session: Session, protection: Protection, inventory: Inventory): Action | undefined {
  const { probes } = inventory;
  const { inProfile, inVault } = session;
  if (inProfile?.transcript.kind !== 'file' || session.unreadable !== undefined) return undefined;
  const { vault } = profileNamed(inventory, session.profile);
  const destination: Destination = { store: vault, folder: inProfile.folder, files: bySlot(inVault?.items) };
  const direct = arrivalsAt(destination, placedIn([...inProfile.items, ...probes.borrowedItems(session)]), probes);
  // A safety copy is replaced only by a file that holds all of it. Any other is kept beside it.
  const parted = direct
    .filter(({ fate }) => fate === 'diverged')
    .map((it) => ({ ...it, slot: versionSlot(session.id, it) }));
  const versions = arrivalsAt(destination, parted, probes).map((it) =>
    it.fate === 'diverged' ? { ...it, fate: 'newer' as const } : it,
  );
  const wanted = [...direct, ...versions].filter(isWanted);
  const steps = [
    ...copySteps(wanted, probes, true),
    ...(session.standing === 'present' ? unarchiveSteps(session, inventory) : []),
  ];
  if (steps.length === 0) return undefined;
  return {
    type: 'protect',
    ...protection,
    session: refOf(session),
    profile: session.profile,
    bytes: sumBy(wanted, ({ file }) => file.size),
    effect: inProfile.transcript.dev === vault.device ? 'linked' : 'copied',
    steps,
    guards: [],
    needs: [],
  };
}

export function unarchiveSteps({ inVault }: Session, { probes }: Inventory): Step[] {
  const notes = inVault?.items.filter(({ role }) => role === 'note') ?? [];
  return notes.map(({ path }) => ({ op: 'erase', path, text: probes.textAt(path) }));
}

/** Undefined while the vault has something that the profile has lost: a last copy goes only by a prune rule. */
export function releaseAction(session: Session, inventory: Inventory): Action | undefined {
  const { probes } = inventory;
  const { inProfile, inVault } = session;
  if (session.standing !== 'present' || !inProfile || !inVault || lostFiles(session, probes).length > 0)
    return undefined;
  const originals = bySlot([...inProfile.items, ...probes.borrowedItems(session)]);
  const safe = placedIn(inVault.items.filter(({ role }) => role !== 'note'));
  const isRedundant = safe.every(({ slot, file }) => {
    const original = originals.get(slot);
    return !original || probes.isVolatile(file.path) || holdsAll(probes.compare(original, file));
  });
  if (!isRedundant) return undefined;
  return {
    type: 'release',
    rule: null,
    reason: 'no rule retains it any longer',
    session: refOf(session),
    profile: session.profile,
    bytes: 0,
    effect: 'none',
    steps: [
      ...safe.map(({ slot, file }) => discard(file, originals.get(slot), probes)),
      ...unarchiveSteps(session, inventory),
    ],
    guards: [{ check: 'exists', path: inProfile.transcript.path }],
    needs: [],
    vacate: inVault.items.flatMap((item) => item.folders),
  };
}

/** Takes away the safety copies of files that an action is about to replace or remove. What only the vault has stays. */
export function unmirrorSteps({ inProfile, inVault }: Session, { probes }: Inventory): Step[] {
  const originals = bySlot(inProfile?.items);
  return placedIn(inVault?.items ?? []).flatMap(({ slot, file }) => {
    const step = discard(file, originals.get(slot), probes);
    return step.op === 'drop' ? step : [];
  });
}
