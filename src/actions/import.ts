// Taking in a session from another machine. Nothing here is replaced, except by a file that has all of it.
import { isPlanSlot } from '../agents/names.js';
import {
  archiveNoteSlot,
  furtherCopySlot,
  nameInPack,
  packNoteSlot,
  packSlot,
  slotInProfile,
} from '../inventory/vault/slots.js';
import { sumBy, unique } from '../model/collections.js';
import { containsAll } from '../model/files.js';
import type { Inventory, Profile } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import { type Portable, type Shipment, storedBytesIn } from '../model/portable.js';
import type { Session } from '../model/session.js';
import { bySlot, type Placed } from '../model/session-files.js';
import type { Step } from '../model/step.js';
import { recordText } from '../model/stored/records.js';
import type { PlanInput } from '../rules/world.js';
import { daysInForce, expiresSoon, touchSteps } from './builtin-cleanup-dates.js';
import { type Arrival, arrivalsAt, copySteps, trashFile } from './copies/arrivals.js';
import type { Transfer } from './copies/transfer.js';
import { idleGuard, newAction } from './new-action.js';
import { pinAction } from './pin.js';
import { aliasSteps } from './relink.js';

export interface Arriving {
  portable: Portable;
  target: Profile;
  /** Its working directory on this machine. */
  cwd: string | undefined;
  /** The paths here of the projects that it was filed under earlier. */
  renamed: string[];
  folder: string;
  /** Whether its files may be hard links to the source's. */
  links: boolean;
  /** Whether it gets fresh mtimes even if no cleanup would take it soon. */
  isRefreshed: boolean;
}

export const IMPORT_REASONS = {
  profile: 'into a profile',
  updated: 'it has more than the copy here',
  archive: 'into the archive',
  further: 'as a further copy in the archive',
  memory: "a project's memory",
} as const;

/** Where each file lands in the profile. */
export function importTransfer(
  { portable, target, folder }: Arriving,
  existing: Session | undefined,
  { probes }: Inventory,
): Transfer {
  const files = portable.files.map((it) => ({ ...it, slot: slotInProfile(it.slot) }));
  const arrivals = arrivalsAt(
    { store: target.store, folder, files: bySlot(existing?.inProfile?.items) },
    files,
    probes,
  );
  return { source: portable.copy.session(), target, existing, folder, arrivals };
}

/** Undefined when there is nothing to add, or something is in the transcript's way. */
export function intoProfileAction(
  arriving: Arriving,
  existing: Session | undefined,
  { inventory, now }: PlanInput,
): Draft | undefined {
  const { portable, target, folder, links, isRefreshed } = arriving;
  const { id } = portable.copy;
  const { arrivals } = importTransfer(arriving, existing, inventory);
  // A plan, or a parent's tool result, may be another session's too.
  const extendsOwn = ({ slot, item, file, existing: older }: Arrival): boolean =>
    older !== undefined &&
    slot.includes(id) &&
    !isPlanSlot(slot) &&
    item.role !== 'borrowed' &&
    containsAll(inventory.probes.compare(file, older));
  const isIdle = !inventory.runningIds.has(id);
  const wanted = arrivals.filter((it) => it.fate === 'new' || (it.fate === 'newer' && isIdle && extendsOwn(it)));
  const isLinked = wanted.some(({ item }) => target.store.isLinked(item.slot, folder));
  if (wanted.length === 0 || isLinked || arrivals[0]?.fate === 'diverged') return undefined;
  const files = wanted.map(({ file }) => file);
  const replaced = wanted.flatMap((it) => it.existing ?? []);
  return importAction(arriving, existing ? IMPORT_REASONS.updated : IMPORT_REASONS.profile, {
    bytes: sumBy(files, ({ size }) => size),
    steps: [
      // An undo must not need the source, so the shorter file goes to the trash.
      ...replaced.map(trashFile),
      // The transcript comes last, so that a client never finds it without its side files.
      ...wanted.toReversed().map(({ file, to }): Step => ({
        op: 'copy',
        from: file.path,
        to,
        ...(links && { link: true, sizeOfTemporary: file.size }),
      })),
      ...(isRefreshed || expiresSoon(files, daysInForce(target.cleanup), now)
        ? touchSteps(wanted.map(({ to }) => to))
        : []),
    ],
    guards: replaced.length > 0 ? [idleGuard(id)] : [],
  });
}

/** Undefined when the vault has something in the way. */
export function intoArchiveAction(arriving: Arriving, { probes }: Inventory): Draft | undefined {
  const { portable, target, folder, links } = arriving;
  const { pack, files, copy } = portable;
  const locate = (slot: string): string => target.vault.locate(slot, folder);
  // A restore would put it in the place of the plan that the profile has under that name.
  const isRivalPlan = (placed: Placed): boolean =>
    isPlanSlot(placed.slot) &&
    arrivalsAt({ store: target.store, folder, files: new Map() }, [placed], probes).some(
      (it) => it.existing && it.fate !== 'contained',
    );
  const arrivals = arrivalsAt(
    { store: target.vault, folder, files: new Map() },
    files.filter((it) => !isRivalPlan(it)),
    probes,
  );
  const note = locate(pack ? packNoteSlot(copy.id) : archiveNoteSlot(copy.id));
  const main = pack ? locate(packSlot(copy.id)) : arrivals[0]?.to;
  if (main === undefined || probes.treeAt(main) || probes.treeAt(note)) return undefined;
  const loose = copySteps(
    arrivals.filter(({ fate }) => fate === 'new'),
    probes,
    links,
  );
  const steps: Step[] = pack
    ? [...loose, packCopyStep(pack, main, links), { op: 'describe', path: note, pack: main }]
    : [{ op: 'write', path: note, text: recordText({ imported: true }) }, ...loose];
  return importAction(arriving, IMPORT_REASONS.archive, { steps });
}

/** A further copy is one pack, and no pack has a file that other sessions may share. */
export function isInFurtherCopy(placed: Placed, { pack }: Portable): boolean {
  return pack ? pack.files.includes(placed) : placed.item.role !== 'borrowed' && !isPlanSlot(placed.slot);
}

export function furtherCopyAction(arriving: Arriving, { probes }: Inventory): Draft {
  const { portable, target, folder, links } = arriving;
  const { pack, files, copy, fingerprint } = portable;
  const freePath = (number: number): string => {
    const path = target.vault.locate(furtherCopySlot(copy.id, folder, number, true), folder);
    return probes.treeAt(path) ? freePath(number + 1) : path;
  };
  // Two copies that arrive in one run must not get the same number.
  const path = freePath(parseInt(fingerprint().slice(0, 6), 16));
  const trees = files
    .filter((it) => isInFurtherCopy(it, portable))
    .map(({ slot, item: { role }, file }) => ({ path: file.path, name: nameInPack(slot, folder), slot, role }));
  return importAction(arriving, IMPORT_REASONS.further, {
    steps: [pack ? packCopyStep(pack, path, links) : { op: 'pack', path, trees }],
  });
}

function packCopyStep({ file, keeps }: NonNullable<Portable['pack']>, to: string, link: boolean): Step {
  return { op: 'copy', from: file.path, to, ...(keeps ? { keeps } : link && { link }) };
}

/** Files it under its project here, and pins it if the source had. */
export function recordSteps(
  { portable, target, cwd, renamed }: Arriving,
  { aliases, named, pins }: Shipment,
  inventory: Inventory,
): Step[] {
  const { id } = portable.copy;
  const former = unique([portable.copy.session().cwd ?? [], aliases.get(id)?.former ?? [], renamed].flat());
  const isToBePinned = pins.has(id) && inventory.pins?.ids.has(id) === false;
  return [
    ...(cwd === undefined
      ? []
      : aliasSteps(
          id,
          {
            project: cwd,
            former: former.filter((it) => it !== cwd),
            imported: true,
            wasNamed: named.has(id) || undefined,
          },
          inventory,
        )),
    ...(isToBePinned && inventory.pins
      ? pinAction({ id, profile: target.name, project: null }, inventory.pins).steps
      : []),
  ];
}

function importAction(
  { portable, target, cwd }: Arriving,
  reason: string,
  parts: Pick<Draft, 'steps'> & Partial<Draft>,
): Draft {
  const { id } = portable.copy;
  return newAction({
    type: 'import',
    reason,
    session: { id, profile: target.name, project: cwd ?? null },
    profile: target.name,
    bytes: storedBytesIn(portable),
    effect: 'copied',
    holds: [id],
    allowsPacking: true,
    ...parts,
  });
}
