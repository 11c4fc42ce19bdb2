// `sessionctl restore`: from the vault, or from the trash. Neither overwrites newer work.
import { sumBy } from '../../model/collections.js';
import type { Tree } from '../../model/files.js';
import { type Inventory, type Profile, profileNamed } from '../../model/inventory.js';
import { folderOf, isWithin, lastSegment } from '../../model/paths.js';
import { type Action, type Notice, refOf, type Work } from '../../model/plan.js';
import { IN_PROJECT, mainCopy, pointerIn, type Session, shortId } from '../../model/session.js';
import type { Guard, Step } from '../../model/step.js';
import { MANIFEST_FILE, type TrashEntry } from '../../model/trash.js';
import { bySlot, lostFiles, placedIn } from '../files.js';
import { expiresSoon, touchSteps } from '../freshness.js';
import { presenceGuards } from '../marks.js';
import { type Arrival, arrivalsAt, copySteps, isWanted } from '../merge.js';
import { removalStep } from '../removal.js';
import { unarchiveSteps } from '../vault.js';
import type { Setting } from '../world.js';

const refusal = (id: string, why: string): Work => ({
  actions: [],
  notices: [{ kind: 'conflict', session: id, message: `${shortId(id)} is not restored: ${why}.` } satisfies Notice],
});

const IN_THE_WAY = 'its profile has a transcript with other work. Pass --force to move that to the trash';

export function restoreFromVault(session: Session, force: boolean, { inventory, now }: Setting): Work {
  const { probes } = inventory;
  const profile = profileNamed(inventory, session.profile);
  if (profile.availability !== 'online')
    return refusal(session.id, `the profile ${profile.name} (${profile.path}) is ${profile.availability}`);
  const { folder, items } = mainCopy(session);
  const files =
    session.standing === 'present'
      ? lostFiles(session, probes)
      : placedIn(items.filter(({ role, slot }) => role !== 'note' && !slot.startsWith('versions/')));
  const placed = files.map((it) =>
    it.item.role === 'borrowed' ? { ...it, slot: IN_PROJECT + pointerIn(it.slot) } : it,
  );
  const found = arrivalsAt({ store: profile.store, folder, files: bySlot(session.inProfile?.items) }, placed, probes);
  const isStub = ({ item, fate }: Arrival): boolean => item.role === 'transcript' && fate === 'diverged';
  if (found.some(isStub) && !force) return refusal(session.id, IN_THE_WAY);
  const arrivals = found.map((arrival) => (isStub(arrival) ? { ...arrival, fate: 'newer' as const } : arrival));
  const wanted = arrivals.filter(isWanted);
  const replaces = wanted.some(({ existing }) => existing);
  if (replaces && session.running) return refusal(session.id, 'a running client has it open');

  const needsTouch = expiresSoon(
    wanted.map(({ file }) => file),
    profile.cleanup.days,
    now,
  );
  const paths = arrivals.map(({ item, to }) =>
    item.role === 'borrowed' ? to : profile.store.locate(item.slot, folder),
  );
  const action: Action = {
    type: 'restore',
    rule: null,
    reason: 'from the vault',
    session: refOf(session),
    profile: profile.name,
    bytes: sumBy(wanted, ({ file }) => file.size),
    effect: profile.store.device === profile.vault.device ? 'linked' : 'copied',
    // Links, so that the safety copy follows what is appended next.
    steps: [
      ...copySteps(arrivals, probes, true),
      ...unarchiveSteps(session, inventory),
      ...(needsTouch ? touchSteps(paths) : []),
    ],
    guards: [
      ...presenceGuards(profile.marker),
      ...(replaces ? [{ check: 'idle', ids: [session.id] } satisfies Guard] : []),
    ],
    needs: [],
    holds: [session.id],
  };
  return { actions: [action], notices: [] };
}

/** Where the entry's transcript is, and where it came from. */
export function transcriptIn({ folder, paths, session }: TrashEntry): { path: string; from: string } | undefined {
  const found = paths.find(({ from }) => lastSegment(from) === `${session?.id ?? ''}.jsonl`);
  return found && { path: `${folder}/${found.stored}`, from: found.from };
}

export function restoreFromTrash(entry: TrashEntry, force: boolean, { inventory, now }: Setting): Work {
  const { probes } = inventory;
  const id = entry.session?.id ?? '';
  const away = entry.paths.map(({ from }) => whyAway(from, inventory)).find((why) => why !== undefined);
  if (away !== undefined) return refusal(id, away);

  const steps: Step[] = [];
  const returning: { to: string; tree: Tree }[] = [];
  let isWhole = true;
  for (const { from, stored } of entry.paths.toReversed()) {
    const tree = probes.treeAt(`${entry.folder}/${stored}`);
    const inTheWay = probes.treeAt(from);
    const isTranscript = lastSegment(from) === `${id}.jsonl`;
    if (!tree) continue;
    if (inTheWay && isTranscript && !force) return refusal(id, IN_THE_WAY);
    if (inTheWay && isTranscript) steps.push(removalStep(inTheWay, false));
    if (!inTheWay || isTranscript) steps.push({ op: 'move', from: tree.path, to: from });
    else {
      // The folder was made anew. What is newer there stays, and its older namesakes stay in the trash.
      const moves = tree.files.map((file) => ({
        op: 'move' as const,
        from: file.path,
        to: from + file.path.slice(tree.path.length),
      }));
      const free = moves.filter(({ to }) => !probes.treeAt(to));
      steps.push(...free);
      isWhole &&= free.length === moves.length;
    }
    returning.push({ to: from, tree });
  }

  const manifest = `${entry.folder}/${MANIFEST_FILE}`;
  const profiles = returning.flatMap(({ to }) => profileHolding(to, inventory) ?? []);
  const needsTouch = returning.some(({ to, tree }) =>
    expiresSoon(tree.files, profileHolding(to, inventory)?.cleanup.days, now),
  );
  const touches = needsTouch
    ? touchSteps(returning.flatMap(({ to }) => (profileHolding(to, inventory) ? to : [])))
    : [];
  const action: Action = {
    type: 'restore',
    rule: null,
    reason: 'from the trash',
    session: entry.session ?? undefined,
    profile: entry.session?.profile,
    bytes: entry.bytes,
    effect: 'moved',
    steps: [
      ...steps,
      ...(isWhole ? [{ op: 'erase', path: manifest, text: probes.textAt(manifest) } as const] : []),
      ...touches,
    ],
    guards: [{ check: 'idle', ids: [id] }, ...[...new Set(profiles)].flatMap(({ marker }) => presenceGuards(marker))],
    needs: [],
    vacate: [...returning.flatMap(({ tree }) => tree.folders), entry.folder, folderOf(entry.folder)],
    holds: [id],
  };
  return { actions: [action], notices: [] };
}

export function profileHolding(path: string, { profiles }: Inventory): Profile | undefined {
  return (
    profiles.find(({ store }) => isWithin(path, store.root)) ??
    profiles.find(({ store }) => isWithin(path, store.projects))
  );
}

/** Why nothing may be written to a path now. */
export function whyAway(path: string, inventory: Inventory): string | undefined {
  if (!inventory.vault.online && isWithin(path, inventory.vault.root)) return 'the vault is offline';
  const profile = profileHolding(path, inventory);
  return profile?.availability === 'offline' ? `the profile ${profile.name} is offline` : undefined;
}
