// What the vault keeps of a conversation after its text was changed: the owner may have taken out a secret, or a tool
// may have damaged it, and only the owner knows which.
import { IN_PROJECT } from '../../model/slots.js';
import { isOlderTextSlot, isVersionSlot, slotOfOlderText } from '../../inventory/vault/slots.js';
import type { FileInfo } from '../../model/files.js';
import type { Probes } from '../../model/inventory.js';
import type { Item, Session } from '../../model/session.js';
import { bySlot, linesUp, type Placed, placedIn } from '../../model/session-files.js';

export interface OlderText {
  file: FileInfo;
  item: Item;
  /** The slot of the file that it is an older text of. */
  slot: string;
  /** False until a run has moved it out of that slot, to make way for the new text. */
  isSetAside: boolean;
}

/** The transcript, subagents' transcripts and tool results in a project folder. The client never rewrites one. */
export function isConversation({ slot, item, file }: Placed, probes: Probes): boolean {
  const isSpoken = item.role === 'transcript' || item.role === 'side';
  return isSpoken && slot.startsWith(IN_PROJECT) && !probes.isVolatile(file.path);
}

/** Oldest first. */
export function olderTextsOf(session: Session, probes: Probes): OlderText[] {
  const versions = session.inVault?.items.filter(({ slot }) => isVersionSlot(slot)) ?? [];
  if (versions.length === 0 && !(session.inProfile && session.inVault)) return [];
  const setAside = placedIn(versions)
    .filter(({ slot }) => isOlderTextSlot(slot))
    .map((placed) => ({ ...placed, slot: slotOfOlderText(placed.slot), isSetAside: true }))
    .sort((a, b) => a.file.mtimeMs - b.file.mtimeMs);
  return [...setAside, ...stillInPlace(session, probes).map((placed) => ({ ...placed, isSetAside: false }))];
}

function stillInPlace({ standing, inProfile, inVault }: Session, probes: Probes): Placed[] {
  if (standing !== 'present' || !inProfile || !inVault || linesUp(inVault.items, inProfile.items, probes)) return [];
  const originals = bySlot(inProfile.items);
  return placedIn(inVault.items).filter((placed) => {
    const original = originals.get(placed.slot);
    if (!original || !isConversation(placed, probes)) return false;
    if (inVault.isDamaged && placed.item.role === 'transcript') return false;
    return probes.compare(original, placed.file).relation === 'diverged';
  });
}

/** For each file, its text before the last change. */
export function latestOlderTexts(session: Session, probes: Probes): OlderText[] {
  return [...new Map(olderTextsOf(session, probes).map((older) => [older.slot, older])).values()];
}

/** Whether the session has messages that its older text has not. */
export function wasContinued(session: Session, probes: Probes): boolean {
  const current = bySlot(session.inProfile?.items);
  return latestOlderTexts(session, probes).some(({ slot, file }) => {
    const now = current.get(slot);
    const byIds = now && probes.compare(now, file).byIds;
    return byIds === 'ahead' || byIds === 'diverged';
  });
}
