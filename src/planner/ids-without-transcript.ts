// Ids that have no transcript in any profile or the vault, but of which something is left. `clear` treats them as sessions.
import { StayingSessions } from '../actions/copies/staying-sessions.js';
import { promptsIn } from '../actions/forget-prompts.js';
import { findLeftoverConversations } from '../actions/sweep.js';
import { mayBeTranscript } from '../agents/names.js';
import { projectFolderIn } from '../model/slots.js';
import { idInName } from '../model/ids.js';
import { groupBy, maxBy, once, uniqueBy } from '../model/collections.js';
import type { FileInfo } from '../model/files.js';
import { type Inventory, primaryOf } from '../model/inventory.js';
import { isWithin } from '../model/paths.js';
import { type Item, itemOf, type LeftoverKind, type Session } from '../model/session.js';
import { profileOfPath } from '../model/store-of-path.js';
import { trashedSessions } from './commands/trashed-sessions.js';

/** One thing that is left of an id. It has no `item` if only a deletion for good takes it, as with a typed prompt. */
interface LeftoverPart {
  id: string;
  profile: string;
  kind: LeftoverKind;
  item?: () => Item | undefined;
  cwd?: string;
  time?: number;
}

export interface LeftoverId {
  id: string;
  profile: string;
  kind: LeftoverKind;
  /** Reads its files. */
  describe(): Session[];
}

/**
 * An id with several kinds counts as a `conversation` first, and then as in the `trash`. Histories are read only if
 * `traces` are asked for.
 */
export function findLeftoverIds(inventory: Inventory, kinds: readonly LeftoverKind[]): LeftoverId[] {
  const staying = new StayingSessions(inventory.sessions);
  const parts = [
    ...inProfiles(inventory, staying),
    ...(kinds.some((kind) => kind !== 'conversation') ? inTrash(inventory) : []),
    ...(kinds.includes('traces') ? [...inHistories(inventory), ...inVault(inventory)] : []),
  ].filter(({ id }) => !staying.has(id));
  const trashed = once(() => groupBy(trashedSessions(inventory), ({ id }) => id));
  return [...groupBy(parts, ({ id }) => id)].flatMap(([id, group]) => {
    const lead = group.find((it) => it.kind === 'conversation') ?? group.find((it) => it.kind === 'trash') ?? group[0];
    const { profile, kind } = lead;
    // A transcript in the trash may be inside a pack.
    const inTheTrash = (): FileInfo[] =>
      trashed()
        .get(id)
        ?.map(({ transcript }) => transcript) ?? [];
    return kinds.includes(kind)
      ? { id, profile, kind, describe: () => describe(lead, group, inTheTrash(), inventory) }
      : [];
  });
}

function inProfiles(inventory: Inventory, staying: StayingSessions): LeftoverPart[] {
  const conversations = new Set(findLeftoverConversations(inventory, staying));
  return inventory.leftovers.flatMap((leftover): LeftoverPart | [] => {
    const { id, profile, item } = leftover;
    // A job has only the start of an id.
    if (id === undefined || idInName(id) !== id) return [];
    return { id, profile, kind: conversations.has(leftover) ? 'conversation' : 'traces', item: () => item };
  });
}

function inTrash(inventory: Inventory): LeftoverPart[] {
  const { trash, probes, profiles } = inventory;
  return trash.entries().flatMap(({ session, paths, folder }) =>
    paths.flatMap(({ from, stored }): LeftoverPart | [] => {
      const id = session?.id ?? idInName(from);
      const profile = profiles.find(({ name }) => name === session?.profile) ?? profileOfPath(from, inventory);
      const item = (): Item | undefined => {
        const tree = probes.treeAt(`${folder}/${stored}`);
        return tree && itemOf(tree, stored, 'retired');
      };
      if (id === undefined || (!session && !item())) return [];
      const cwd = session?.project ?? undefined;
      return { id, profile: profile?.primary ?? 'default', kind: session ? 'trash' : 'traces', item, cwd };
    }),
  );
}

function inHistories(inventory: Inventory): LeftoverPart[] {
  return promptsIn(inventory).flatMap(({ id, history, project, time }): LeftoverPart | [] =>
    id === undefined
      ? []
      : { id, profile: primaryOf(inventory, history.profile), kind: 'traces', cwd: project || undefined, time },
  );
}

function inVault(inventory: Inventory): LeftoverPart[] {
  return (inventory.vaultLeftovers ?? []).flatMap(({ id, profile, item }): LeftoverPart | [] =>
    id === undefined || idInName(id) !== id ? [] : { id, profile, kind: 'traces', time: item.changedAt },
  );
}

function describe(
  { id, profile, kind }: LeftoverPart,
  parts: readonly LeftoverPart[],
  trashed: readonly FileInfo[],
  { texts, probes }: Inventory,
): Session[] {
  const items = uniqueBy(
    parts.flatMap(({ item }) => item?.() ?? []),
    ({ path }) => path,
  );
  const times = [...items.map(({ changedAt }) => changedAt), ...parts.flatMap(({ time }) => time ?? [])];
  const mtimeMs = Math.max(0, maxBy(times.filter(Number.isFinite), Number));
  const none: FileInfo = { path: '', kind: 'other', size: 0, mtimeMs, ctimeMs: mtimeMs, ino: 0, dev: 0 };
  const conversations = [...trashed, ...items.flatMap(({ files }) => files)].filter(
    (it) => it.kind === 'file' && mayBeTranscript(it.path),
  );
  // The session's own transcript comes before a subagent's, and then the longest.
  const isOwn = ({ path }: FileInfo): number => Number(idInName(path) === id);
  const [transcript = none] = conversations.sort((a, b) => isOwn(b) - isOwn(a) || b.size - a.size);
  const cwd = parts.find((it) => it.cwd !== undefined)?.cwd;
  const [folder = cwd === undefined ? '' : probes.folderFor(cwd)] = items.flatMap(
    ({ slot }) => projectFolderIn(slot) ?? [],
  );
  return texts ? [{ ...texts.sessionFrom(id, profile, { folder, transcript, items }, cwd), leftover: kind }] : [];
}

/** The session without its items in the trash. Those are listed for their size, and only a deletion for good takes them. */
export function outsideTheTrash(session: Session, { trash }: Inventory): Session {
  if (!session.leftover || !session.inProfile) return session;
  const items = session.inProfile.items.filter(({ path }) => !isWithin(path, trash.root));
  return { ...session, inProfile: { ...session.inProfile, items } };
}
