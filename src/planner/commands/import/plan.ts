// `sessionctl import`
import {
  type Arriving,
  furtherCopyAction,
  intoArchiveAction,
  intoProfileAction,
  isInFurtherCopy,
  recordSteps,
} from '../../../actions/import.js';
import { pinAction } from '../../../actions/pin.js';
import type { Route } from '../../../actions/relink.js';
import { NAMINGS } from '../../../agents/names.js';
import { groupBy } from '../../../model/collections.js';
import type { Imported } from '../../../model/command-results.js';
import type { Inventory, Profile } from '../../../model/inventory.js';
import { isWithin } from '../../../model/paths.js';
import type { Draft, Notice } from '../../../model/plan.js';
import type { Portable, Shipment } from '../../../model/portable.js';
import type { SessionCopy } from '../../../model/session-copy.js';
import type { Placed } from '../../../model/session-files.js';
import { notice } from '../../../report/notices/index.js';
import type { PlanInput } from '../../../rules/world.js';
import { buildActions } from '../../builder/index.js';
import { planMarkers } from '../../builder/markers.js';
import { copiesOutsideTrash } from '../../copies/every-copy.js';
import { canBeRead, contains } from '../../copies/order.js';
import { lackingFiles } from './lacking.js';
import { planImportedMemory } from './memory.js';
import { idsOldestFirst, refreshedAmong } from './mtime-order.js';
import { outlookNotices, pinnedSafetyCopies } from './outlook.js';
import { mapped, routesFor } from './path-map.js';

export interface ImportRequest {
  /** By the source's name for a profile: the one that takes its sessions. */
  targets: ReadonlyMap<string, Profile>;
  /** Whether the person named that profile. */
  isChosen: boolean;
  map: readonly Route[];
  home: string;
  /** Whether the source's files are a bundle's, which nobody else has. */
  links: boolean;
}

/** Whether a copy here makes it needless to import what it contains. One in a backup does not put a session to use. */
export function standsFor(
  { profile }: SessionCopy,
  sourceProfile: string,
  { targets, isChosen }: Pick<ImportRequest, 'targets' | 'isChosen'>,
  { backups }: PlanInput,
): boolean {
  return profile === targets.get(sourceProfile)?.name || (!isChosen && !backups.has(profile));
}

export function planImport(shipment: Shipment, request: ImportRequest, input: PlanInput): Imported {
  const { inventory } = input;
  const routes = routesFor(shipment, request.map, request.home);
  const here = groupBy(copiesOutsideTrash(inventory), ({ id }) => id);
  const drafts: Draft[] = [];
  const added: Arriving[] = [];
  const notices = [...shipment.notices, ...unpairedNotices(shipment, request)];
  let alreadyHere = 0;
  const byId = groupBy(shipment.sessions, ({ copy }) => copy.id);
  const isRefreshed = refreshedAmong(shipment.sessions, request.targets, input.now);

  for (const id of idsOldestFirst(shipment.sessions)) {
    const own = here.get(id) ?? [];
    const taken: Arriving[] = [];
    for (const portable of byId.get(id) ?? []) {
      const target = request.targets.get(portable.copy.profile);
      if (!target) continue;
      const arriving = {
        ...placeOf(portable, target, own, routes, input),
        portable,
        target,
        links: request.links,
        isRefreshed: isRefreshed(portable),
      };
      const rivals = [
        ...own.filter((copy) => standsFor(copy, portable.copy.profile, request, input)),
        ...taken.flatMap((it) => (it.target === arriving.target ? it.portable.copy : [])),
      ];
      const holder = rivals.find((copy) => canBeRead(copy, inventory) && contains(copy, portable.copy, inventory));
      const lacking = lackingFiles(arriving, rivals, inventory);
      const first = holder ? missingFiles(arriving, holder, own, lacking, input) : place(arriving, own, taken, input);
      const left = typeof first === 'string' ? [] : lacking.filter(({ file }) => !brings(first, file.path));
      const isKeptWhole = typeof first === 'object' && first.as === 'further';
      const needsCopy = !isKeptWhole && left.some((it) => isInFurtherCopy(it, portable));
      const placings = [first, needsCopy ? asFurtherCopy(arriving, inventory) : undefined];
      const names = left.flatMap((it) => (isInFurtherCopy(it, portable) ? [] : it.slot));
      if (names.length > 0) notices.push(notice('files-stay-in-source', { session: id, names }));
      for (const placed of placings) {
        if (typeof placed === 'string')
          notices.push(notice('not-taken', { session: id, profile: portable.copy.profile, cause: placed }));
        if (typeof placed !== 'object') continue;
        const isNew = taken.length === 0 && own.every(({ profile }) => input.backups.has(profile));
        const records = isNew ? recordSteps(arriving, shipment, inventory) : [];
        drafts.push({ ...placed.draft, steps: [...records, ...placed.draft.steps] });
        taken.push(arriving);
        if (placed.as === 'added') added.push(arriving);
        if (placed.as === 'further') notices.push(notice('further-copy', { session: id, profile: target.name }));
      }
      if (!taken.includes(arriving)) continue;
      if (portable.leftOut.length > 0) notices.push(notice('not-imported', { session: id, names: portable.leftOut }));
    }
    if (taken.length === 0 && own.length > 0) alreadyHere++;
  }

  const known = new Set([...here.keys(), ...shipment.sessions.map(({ copy }) => copy.id)]);
  for (const { host, vault, ids } of shipment.archivesElsewhere ?? []) {
    const lacking = ids.filter((id) => !known.has(id));
    if (lacking.length > 0) notices.push(notice('archive-not-in-source', { host, vault, ids: lacking }));
  }
  const memory = planImportedMemory(shipment, routes, request, inventory);
  const all = [
    ...pinsOfKnown(shipment, here, input),
    ...copyingOnce(drafts),
    ...memory.drafts,
    ...pinnedSafetyCopies(added, drafts, shipment, input),
  ];
  // A profile that was a backup there, and is made here, is one here too.
  const newBackups = shipment.profiles.flatMap(({ name, backup }) =>
    backup && request.targets.get(name)?.exists === false ? name : [],
  );
  const marks = planMarkers(all, { ...input, backups: new Set([...input.backups, ...newBackups]) }, true);
  return {
    actions: buildActions([...marks, ...all], inventory),
    notices: [...notices, ...memory.notices, ...outlookNotices(added, shipment, input)] satisfies Notice[],
    alreadyHere,
    routes: routes.filter(
      (route) =>
        route.from !== route.to && added.some(({ portable }) => mapped(portable.copy.session().cwd ?? '', [route])),
    ),
  };
}

/** Someone who has copied the profile by hand has its sessions, but not their pins. */
function pinsOfKnown(
  shipment: Shipment,
  here: ReadonlyMap<string, readonly SessionCopy[]>,
  { inventory: { pins }, backups }: PlanInput,
): Draft[] {
  return [...shipment.pins].flatMap((id) => {
    const copy = here.get(id)?.find(({ profile }) => !backups.has(profile));
    if (!copy || !pins || pins.ids.has(id)) return [];
    return { ...pinAction({ id, profile: copy.profile, project: null }, pins), reason: 'it is pinned in the source' };
  });
}

/** A fork and its parent both bring the tool results that they share. The second waits for the first. */
function copyingOnce(drafts: readonly Draft[]): Draft[] {
  const copied = new Set<string>();
  return drafts.map((draft) => {
    const awaits = draft.steps.flatMap((step) => (step.op === 'copy' && copied.has(step.to) ? step.to : []));
    const steps = draft.steps.filter((step) => step.op !== 'copy' || !copied.has(step.to));
    for (const step of steps) if (step.op === 'copy') copied.add(step.to);
    return awaits.length > 0 ? { ...draft, steps, awaits } : draft;
  });
}

function unpairedNotices({ profiles, sessions }: Shipment, { targets }: ImportRequest): Notice[] {
  return profiles.flatMap(({ name: profile, agent }) => {
    const ids = targets.has(profile) ? [] : sessions.flatMap(({ copy }) => (copy.profile === profile ? copy.id : []));
    return ids.length > 0 ? notice('agent-not-imported', { profile, agent, ids }) : [];
  });
}

function placeOf(
  { copy }: Portable,
  target: Profile,
  own: readonly SessionCopy[],
  routes: readonly Route[],
  { inventory, backups }: PlanInput,
): Pick<Arriving, 'cwd' | 'renamed' | 'folder'> {
  const { cwd: recorded, inNamedFolder, formerProjects = [] } = copy.session();
  const moved = recorded === undefined ? undefined : mapped(recorded, routes);
  const isRefiled =
    moved !== undefined && moved !== recorded && !inNamedFolder && NAMINGS[target.agent].projects !== undefined;
  // The client finds neither of two transcripts that have one id, so a copy that is here decides the folder.
  const namesake = own.find((it) => it.profile === target.name) ?? own.find((it) => !backups.has(it.profile));
  return {
    cwd: namesake?.session().cwd ?? moved ?? recorded,
    renamed: formerProjects.flatMap((project) => mapped(project, routes) ?? []),
    folder: namesake?.folder ?? (isRefiled ? inventory.probes.folderFor(moved) : copy.folder),
  };
}

type Placing = { draft: Draft; as: 'added' | 'updated' | 'further' } | string | undefined;

const VAULT_OFFLINE = 'it belongs in the archive, which is offline';
const notOnline = ({ name, availability }: Profile): string => `the profile ${name} is ${availability}`;

/** A text says why it cannot be imported now. */
function place(arriving: Arriving, own: readonly SessionCopy[], taken: readonly Arriving[], input: PlanInput): Placing {
  const { inventory } = input;
  const { portable, target } = arriving;
  if (target.availability !== 'online') return notOnline(target);
  const inTarget = own.filter(({ profile, owner, isSetAside }) => profile === target.name && owner && !isSetAside);
  const isFirst = !taken.some((it) => it.target === target);
  const isAhead = inTarget.every((copy) => canBeRead(copy, inventory) && contains(portable.copy, copy, inventory));
  const existing = inTarget.find(({ place }) => place === 'profile')?.owner;
  const isFree = isFirst && inTarget.length === 0;
  const goesOn = isFirst && isAhead && !portable.pack && !inventory.runningIds.has(portable.copy.id);

  const toProfile = portable.isArchived ? goesOn && existing !== undefined : isFree || goesOn;
  const inProfile = toProfile ? intoProfileAction(arriving, existing, input) : undefined;
  if (inProfile) return { draft: inProfile, as: isFree ? 'added' : 'updated' };
  if (!inventory.vault.online) return VAULT_OFFLINE;
  const inArchive = isFree && portable.isArchived ? intoArchiveAction(arriving, inventory) : undefined;
  return inArchive
    ? { draft: inArchive, as: 'added' }
    : { draft: furtherCopyAction(arriving, inventory), as: 'further' };
}

function asFurtherCopy(arriving: Arriving, inventory: Inventory): Placing {
  if (arriving.target.availability !== 'online') return notOnline(arriving.target);
  return inventory.vault.online ? { draft: furtherCopyAction(arriving, inventory), as: 'further' } : VAULT_OFFLINE;
}

function brings(placing: Placing, path: string): boolean {
  return typeof placing === 'object' && placing.draft.steps.some((it) => it.op === 'copy' && isWithin(path, it.from));
}

/** Someone who has copied only the transcripts gets their side files too, also out of a pack. */
function missingFiles(
  arriving: Arriving,
  holder: SessionCopy,
  own: readonly SessionCopy[],
  lacking: readonly Placed[],
  input: PlanInput,
): Placing {
  const { portable, target, links } = arriving;
  if (!own.includes(holder) || holder.profile !== target.name || holder.owner?.standing !== 'present') return undefined;
  const transcripts = portable.files.filter(({ item }) => item.role === 'transcript');
  const draft = intoProfileAction(
    { ...arriving, links: links && !portable.pack, portable: { ...portable, files: [...transcripts, ...lacking] } },
    holder.owner,
    input,
  );
  return draft && { draft, as: 'updated' };
}
