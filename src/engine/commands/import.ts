import { createReadStream } from 'node:fs';
import { addAbortSignal, Readable } from 'node:stream';
import { fingerprintOf } from '../../inventory/portable.js';
import { groupBy, sumBy } from '../../model/collections.js';
import type { Imported } from '../../model/command-results.js';
import { errorMessage, EXIT, Refusal, UserError } from '../../model/errors.js';
import type { Shipment } from '../../model/portable.js';
import { ownFiles } from '../../model/session-files.js';
import { BUNDLE_AREAS, type BundledProfile, type BundledSession } from '../../model/stored/bundle.js';
import { formatBytes } from '../../model/units.js';
import { type ImportRequest, planImport, standsFor } from '../../planner/commands/import/plan.js';
import { copiesOutsideTrash } from '../../planner/copies/every-copy.js';
import { canBeRead } from '../../planner/copies/order.js';
import { BadArchive } from '../../system/bundles/read-tar.js';
import { makeFolder } from '../../system/durable-files.js';
import { roomAt } from '../../system/free-space.js';
import { exists, isFolder } from '../../system/trees.js';
import { carryOut, type Change, type Proposal, propose } from '../changing/change.js';
import { ifItFits } from '../changing/room.js';
import type { Context } from '../context.js';
import { pairProfiles } from '../importing/pairing.js';
import { withScratch } from '../importing/scratch.js';
import { emptyLayout, layoutOfFolder, readSource } from '../importing/source.js';
import { BundleReader } from '../importing/unbundle.js';
import { type Survey, WITHOUT_RULES } from '../survey.js';

export interface ImportOptions {
  /** The profile that takes everything. By default, profiles pair by name. */
  profile?: string;
  /** Folders of the source's machine, and where they are here. */
  map?: ImportRequest['map'];
  dryRun?: boolean;
}

/** A source, as far as it is read before this machine is. */
interface Opened {
  profiles: readonly BundledProfile[];
  lone?: string;
  isUnpacked: boolean;
  /** `isHere` says which sessions of a bundle need not be unpacked. */
  read: (isHere: (session: BundledSession) => boolean) => Promise<Shipment & { skipped?: number }>;
}

/** `source` is the path of a folder or a bundle, or the stream of a bundle. */
export function importSessions(
  context: Context,
  source: string | AsyncIterable<Uint8Array>,
  options: ImportOptions = {},
): Promise<Change<Imported>> {
  if (typeof source === 'string' && !exists(source)) throw new UserError(`${source} does not exist`);
  return withScratch(context.places, async (scratch) => {
    let input: Readable | undefined;
    try {
      const opened =
        typeof source === 'string' && isFolder(source)
          ? await openFolder(source, scratch, context)
          : await openBundle((input = streamOf(source)), scratch, context);
      const proposal = await proposeImport(opened, options, context);
      return options.dryRun ? proposal : await carryOut(context, proposal);
    } catch (error) {
      if (context.signal?.aborted) throw new UserError('a signal stopped the import', EXIT.failed);
      if (!(error instanceof BadArchive)) throw error;
      const name = typeof source === 'string' ? source : 'the input';
      throw new UserError(`${name} ${errorMessage(error)}. Nothing was imported.`, EXIT.failed);
    } finally {
      input?.destroy();
    }
  });
}

function streamOf(source: string | AsyncIterable<Uint8Array>): Readable {
  if (typeof source === 'string') return createReadStream(source);
  return source instanceof Readable ? source : Readable.from(source);
}

function proposeImport(opened: Opened, options: ImportOptions, asked: Context): Promise<Proposal<Imported>> {
  const { profile, map = [], dryRun } = options;
  const { context, targetsIn } = pairProfiles(opened, profile, asked);
  return propose(
    context,
    { ...WITHOUT_RULES, command: 'import', dryRun, thorough: true, given: { profile } },
    async (surveyed) => {
      const pairing = { targets: targetsIn(surveyed), isChosen: profile !== undefined };
      const { skipped = 0, ...shipment } = await opened.read(hasSame(pairing, surveyed));
      const request = { ...pairing, map, home: context.places.home, links: opened.isUnpacked };
      const work = planImport(shipment, request, surveyed);
      return { ...work, ...ifItFits(work, dryRun), alreadyHere: work.alreadyHere + skipped };
    },
  );
}

function hasSame(
  pairing: Pick<ImportRequest, 'targets' | 'isChosen'>,
  surveyed: Survey,
): (session: BundledSession) => boolean {
  const { inventory } = surveyed;
  const byId = groupBy(copiesOutsideTrash(inventory), ({ id }) => id);
  return ({ id, profile, fingerprint }) =>
    (byId.get(id) ?? []).some(
      (copy) =>
        standsFor(copy, profile, pairing, surveyed) &&
        fingerprintOf(copy.session(), ownFiles(copy.session(), inventory.probes)) === fingerprint &&
        canBeRead(copy, inventory),
    );
}

async function openFolder(folder: string, scratch: string, context: Context): Promise<Opened> {
  const layout = layoutOfFolder(folder, scratch, context);
  const shipment = await readSource(layout, context);
  return { profiles: shipment.profiles, lone: layout.lone, isUnpacked: false, read: () => Promise.resolve(shipment) };
}

async function openBundle(input: Readable, scratch: string, context: Context): Promise<Opened> {
  const reader = await BundleReader.open(context.signal ? addAbortSignal(context.signal, input) : input);
  const { homes, profiles, sessions, memoryBytes } = reader.manifest;
  const root = `${scratch}/bundle`;
  const read: Opened['read'] = async (isHere) => {
    const byId = [...groupBy(sessions, ({ id }) => id)];
    const skipped = new Set(byId.flatMap(([id, copies]) => (copies.every(isHere) ? id : [])));
    const wanted = sessions.filter(({ id }) => !skipped.has(id));
    const [needed, free] = [sumBy(wanted, ({ bytes }) => bytes) + memoryBytes, roomAt(scratch) ?? Infinity];
    if (needed > free)
      throw new Refusal(
        `the bundle needs ${formatBytes(needed)}, and the disk has ${formatBytes(free)} free. Nothing was imported.`,
      );
    await reader.unpack(root, skipped, context);

    const declared = profiles.map(({ name, agent }) => ({
      name,
      agent,
      path: `${root}/${BUNDLE_AREAS.profiles}/${name}`,
    }));
    for (const folder of [`${root}/${BUNDLE_AREAS.archive}`, ...declared.map(({ path }) => path)]) makeFolder(folder);
    const { policy, saved, ...layout } = emptyLayout(root, scratch, declared, context);
    const aliases = new Map(sessions.flatMap(({ id, alias }) => (alias ? [[id, alias]] : [])));
    const pins = { ...saved.pins, ids: new Set(sessions.flatMap(({ id, pinned }) => (pinned ? id : []))) };
    const shipment = await readSource(
      {
        ...layout,
        policy: { ...policy, vault: `${root}/${BUNDLE_AREAS.archive}` },
        saved: { ...saved, aliases, pins },
        homes,
        backups: new Set(profiles.flatMap(({ name, backup }) => (backup ? name : []))),
      },
      context,
    );
    const found = new Set([
      ...shipment.sessions.map(({ copy }) => copy.id),
      ...shipment.notices.map((it) => it.session),
    ]);
    const missing = wanted.find(({ id }) => !found.has(id));
    if (missing) throw new BadArchive(`lacks the session ${missing.id}, which its manifest names`);
    return {
      ...shipment,
      sessions: shipment.sessions.filter(({ copy }) => !skipped.has(copy.id)),
      named: new Set(sessions.flatMap(({ id, named }) => (named ? id : []))),
      skipped: skipped.size,
    };
  };
  return { profiles, isUnpacked: true, read };
}
