// After `restore --archived` exits 0, people delete the vault. So whatever it would leave only there is a refusal.
import { isAcceptedLossSlot, isNoteSlot } from '../../inventory/vault/slots.js';
import { groupBy, unique } from '../../model/collections.js';
import { containsAll, type FileInfo } from '../../model/files.js';
import { type Inventory, profileNamed } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { Notice, Work } from '../../model/plan.js';
import { isInPack, mainCopy, type Session } from '../../model/session.js';
import { type Placed, placedIn } from '../../model/session-files.js';
import type { Step } from '../../model/step.js';
import { notice } from '../../report/notices/index.js';
import { placedForRestore, successorOf } from './restore.js';
import { transcriptAt } from './trashed-sessions.js';

export interface BulkRestore {
  work: Work;
  /** The session that the work brings back, of each id and profile. */
  returning: readonly Session[];
  /** Also what the vault keeps of sessions that are not archived. */
  isEverything: boolean;
  isInScope: (it: { profile: string }) => boolean;
}

const keyOf = ({ profile, id }: { profile: string; id: string }): string => `${profile}/${id}`;

export function leftInArchive(bulk: BulkRestore, inventory: Inventory): Notice[] {
  const { vault, formerVaults, profiles, vaultLeftovers = [] } = inventory;
  const isInVault = (path: string): boolean => isWithin(path, vault.root);
  const strays = vaultLeftovers.filter(bulk.isInScope).flatMap(({ item }) => (isRecordOnly(item) ? [] : item.path));
  const unlisted = profiles.flatMap(({ name, blindSpots }) => (bulk.isInScope({ profile: name }) ? blindSpots : []));
  return [
    ...formerVaults.map((folder) => notice('left-in-former-vault', { folder, vault: vault.root })),
    ...unlisted.filter(isInVault).map((folder) => notice('archive-unlisted', { folder })),
    ...(strays.length > 0 ? [notice('left-in-archive', { paths: strays })] : []),
    ...leftOfSessions(bulk, inventory),
  ];
}

/** A note has no work of the user's. */
const isRecordOnly = ({ slot }: { slot: string }): boolean => isNoteSlot(slot) || isAcceptedLossSlot(slot);

function leftOfSessions({ work, returning, isEverything, isInScope }: BulkRestore, inventory: Inventory): Notice[] {
  const refused = new Set(work.notices.flatMap(({ kind, session }) => (kind === 'conflict' ? session : [])));
  const sources = new Map(returning.map((session) => [keyOf(session), session]));
  const arriving = new Map(work.actions.flatMap(({ steps }) => steps.flatMap(arrivalOf)));
  const unpacked = new Set(
    work.actions.flatMap(({ steps }) => steps.flatMap((it) => (it.op === 'unpack' ? it.path : []))),
  );
  const loose = (inventory.copies?.loose ?? []).filter(({ file }) => isWithin(file.path, inventory.vault.root));
  const conflicts = groupBy(loose.filter(isInScope), keyOf);
  const sessions = groupBy(inventory.sessions.filter(isInScope), keyOf);
  return unique([...sessions.keys(), ...conflicts.keys()]).flatMap((key) => {
    const [own = [], others = []] = [sessions.get(key), conflicts.get(key)];
    const id = (own[0] ?? others[0])?.id ?? '';
    const isArchived = own.some(({ standing, inVault }) => standing === 'archived' || inVault?.pack !== undefined);
    const kept = isArchived ? own : own.filter((it) => isEverything && isMissed(it));
    if (refused.has(id) || kept.length + others.length === 0) return [];
    const home = homeOf(sources.get(key) ?? own.find(({ inProfile }) => inProfile), arriving, inventory);
    const paths = [
      ...kept.flatMap((session) => filesLeft(session, home, unpacked, inventory)),
      ...others.flatMap(({ file }) => (hasConversationOf(file, id, home, inventory) ? [] : file.path)),
    ];
    return paths.length > 0 ? notice('left-in-archive', { session: id, paths }) : [];
  });
}

/** What its owner has purged is not, and the profile of one that is `waiting` cannot be seen. */
const isMissed = ({ purged, standing }: Session): boolean => !purged && standing !== 'waiting';

/** A path that a step fills, and with how many bytes if they are salvaged. */
function arrivalOf(step: Step): [path: string, salvaged: number | undefined][] {
  if (step.op === 'write') return [[step.path, step.salvaged?.size]];
  return step.op === 'copy' || step.op === 'move' ? [[step.to, undefined]] : [];
}

/** What a profile will have of a session. */
interface Home {
  transcriptSlot: string;
  fileIn: (slot: string) => FileInfo | undefined;
}

function homeOf(
  session: Session | undefined,
  arriving: ReadonlyMap<string, number | undefined>,
  inventory: Inventory,
): Home {
  if (!session) return { transcriptSlot: '', fileIn: () => undefined };
  const { store } = profileNamed(inventory, session.profile);
  const { folder } = successorOf(session, inventory)?.inProfile ?? mainCopy(session);
  const sources = new Map(placedForRestore(session.inVault?.items ?? []).map(({ slot, file }) => [slot, file]));
  return {
    transcriptSlot: mainCopy(session).items[0]?.slot ?? '',
    fileIn(slot) {
      const [path, source] = [store.locate(slot, folder), sources.get(slot)];
      if (!source || !arriving.has(path)) return inventory.probes.treeAt(path)?.files[0];
      return { ...source, size: arriving.get(path) ?? source.size };
    },
  };
}

function filesLeft(
  { id, profile, inVault }: Session,
  home: Home,
  unpacked: ReadonlySet<string>,
  inventory: Inventory,
): string[] {
  if (!inVault) return [];
  const { probes, copies } = inventory;
  const isDamaged = inVault.pack !== undefined && copies?.isWhole(inVault.transcript) === false;
  const lacking = placedForRestore(inVault.items).filter(({ slot, item, file }) => {
    const twin = home.fileIn(slot);
    if (probes.isVolatile(file.path) && twin) return false;
    // A damaged pack cannot be compared, so its note's sizes must do.
    return (
      !twin ||
      !(isDamaged && isInPack(item, inVault) ? twin.size >= file.size : containsAll(probes.compare(twin, file)))
    );
  });
  const versions = placedIn(inVault.items.filter((item) => item.role === 'version' && !isRecordOnly(item)));
  const pack = inVault.pack?.file.path ?? '';
  const { vault } = profileNamed(inventory, profile);
  const placeOf = ({ slot, item, file }: Placed): string =>
    !isInPack(item, inVault) ? file.path : unpacked.has(pack) ? vault.locate(slot, inVault.folder) : pack;
  return unique([
    ...lacking.map(placeOf),
    ...versions.flatMap(({ file }) => (hasConversationOf(file, id, home, inventory) ? [] : file.path)),
  ]);
}

/** `file` may be a transcript or a pack. */
function hasConversationOf({ path }: FileInfo, id: string, home: Home, { probes }: Inventory): boolean {
  const [own, other] = [home.fileIn(home.transcriptSlot), transcriptAt(path, id, probes)];
  return own !== undefined && other !== undefined && containsAll(probes.compare(own, other));
}
