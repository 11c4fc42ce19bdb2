import { archiveNoteSlot, olderTextSlot, versionSlot } from '../inventory/vault/slots.js';
import { sumBy } from '../model/collections.js';
import { fileTree } from '../model/files.js';
import { type Inventory, type Probes, profileNamed } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import { bytesOf, type Item, itemOf, mainCopy, type Session } from '../model/session.js';
import { bySlot, filesOnlyInVault, identityOf, type Placed, placedIn, plannedStamp } from '../model/session-files.js';
import type { Step } from '../model/step.js';
import { recordText } from '../model/stored/records.js';
import type { PlanInput } from '../rules/world.js';
import { type Arrival, arrivalsAt, copySteps, type Destination, discard, isWanted } from './copies/arrivals.js';
import { followSteps, formerFolders } from './copies/follow-moved-session.js';
import { isConversation } from './copies/older-text.js';
import type { StayingSessions } from './copies/staying-sessions.js';
import { actionOn, type Terms } from './new-action.js';
import { isPackable, packFromProfileSteps } from './pack.js';
import { unchangedGuards } from './prune.js';

/** The session as rules see it once it is archived. Its files keep today's paths, since nothing has moved yet. */
export function asArchived(session: Session, { probes }: Inventory): Session {
  if (session.standing !== 'present') return { ...session, standing: 'archived' };
  const copy = mainCopy(session);
  const kept = filesOnlyInVault(session, probes).map(({ slot, item, file }) => itemOf(fileTree(file), slot, item.role));
  return {
    ...session,
    standing: 'archived',
    inProfile: undefined,
    inVault: { ...copy, items: kept.length === 0 ? copy.items : [...copy.items, ...kept] },
  };
}

export interface Archiving extends Terms {
  packs: boolean;
  /** Whether the item stays in the profile too, for another session. */
  isShared: (item: Item) => boolean;
}

/** Moves what the vault lacks into it, and drops from the profile what it has. With `packs`, into a pack. */
export function archiveAction(
  session: Session,
  { packs, isShared, guards = [], ...labels }: Archiving,
  staying: StayingSessions,
  { inventory, now }: PlanInput,
): Draft {
  const { probes } = inventory;
  const { store, vault } = profileNamed(inventory, session.profile);
  const { folder } = mainCopy(session);
  const destination: Destination = { store: vault, folder, files: bySlot(session.inVault?.items) };
  const items = session.standing === 'present' ? mainCopy(session).items : [];

  const asVersion = (placed: Placed, slot = versionSlot(session.id, placed)): Arrival | undefined =>
    arrivalsAt(destination, [{ ...placed, slot }], probes)[0];
  const asOlder = (placed: Placed): Arrival | undefined =>
    asVersion(placed, isConversation(placed, probes) ? olderTextSlot(session.id, placed.slot, placed.file) : undefined);
  const fileSteps = (found: Arrival, stays: boolean): Step[] => {
    // The safety copy may still be in the project folder that the session was moved from.
    const arrival = { ...found, to: vault.locate(found.slot, folder) };
    // The client knows a transcript by its present path, so a restore must not bring back an earlier form.
    if (isInOtherForm(arrival, probes)) arrival.fate = 'newer';
    const { file, existing, fate, to } = arrival;
    if (stays) return copySteps([arrival], probes, true);
    if (fate === 'contained') return [discard(file, existing?.path === to ? existing : undefined, probes)];
    const stamp = plannedStamp({ files: [file] });
    if (isWanted(arrival)) {
      return [
        ...(existing ? [{ op: 'trash', path: existing.path } as const] : []),
        { op: 'move', from: file.path, to: arrival.to, stamp },
      ];
    }
    // The two have diverged. A restore reads the slot, so the profile's file takes it and the vault's becomes a version.
    const older = existing && asOlder({ ...arrival, file: existing });
    if (older?.fate === 'new')
      return [...fileSteps(older, false), { op: 'move', from: file.path, to: arrival.to, stamp }];
    const version = asVersion(arrival);
    return version && version.fate !== 'diverged' ? fileSteps(version, false) : [discard(file, undefined, probes)];
  };
  const itemSteps = (item: Item): Step[] => {
    const shared = isShared(item);
    const to = vault.locate(item.slot, folder);
    const isNew = !probes.treeAt(to) && !session.inVault?.items.some(({ slot }) => slot === item.slot);
    if (!shared && isNew && !item.files.some((file) => staying.borrows(file))) {
      return [{ op: 'move', from: item.path, to, stamp: plannedStamp(item) }];
    }
    return arrivalsAt(destination, placedIn([item]), probes).flatMap((it) =>
      fileSteps(it, shared || staying.borrows(it.file)),
    );
  };

  const moves = items.filter((item) => !packs || !isPackable(item)).flatMap(itemSteps);
  const borrowed = arrivalsAt(destination, placedIn(probes.borrowedItems(session, true)), probes);
  const note = vault.locate(archiveNoteSlot(session.id), folder);
  const text = recordText({ archivedAt: new Date(now).toISOString(), rule: labels.rule });
  const isMarked =
    packs || probes.treeAt(note) !== undefined || session.inVault?.items.some(({ path }) => path === note);
  const isOnOneDisk = store.device === vault.device;
  const leavingDisk = items.filter((item) => (!isOnOneDisk || (packs && isPackable(item))) && !isShared(item));
  const freed = leavingDisk.flatMap(({ files }) => files.filter((file) => !staying.borrows(file)));
  const safetyFolders = packs ? (session.inVault?.items.flatMap(({ folders }) => folders) ?? []) : [];
  return actionOn(session, {
    type: 'archive',
    ...labels,
    bytes: bytesOf(session),
    effect: 'moved',
    ...(freed.length > 0 && { frees: sumBy(freed, ({ size }) => size), packsHere: packs && isOnOneDisk }),
    steps: [
      ...(isMarked ? [] : [{ op: 'write', path: note, text } as const]),
      ...copySteps(borrowed, probes, true),
      ...(packs ? packFromProfileSteps(session, staying, inventory) : []),
      ...moves,
      ...followSteps(session, vault, moves, probes),
    ],
    guards: unchangedGuards(session, inventory).concat(guards),
    vacate: [
      ...items.flatMap((item) => (isShared(item) ? [] : item.folders)),
      ...formerFolders(session),
      ...safetyFolders,
    ],
  });
}

function isInOtherForm({ slot, item, file, existing, to }: Arrival, probes: Probes): boolean {
  if (!existing || existing.path === to || identityOf({ slot, role: item.role }) === slot) return false;
  return probes.compare(file, existing).relation === 'same';
}
