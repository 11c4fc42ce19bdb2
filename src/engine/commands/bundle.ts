import { createWriteStream, existsSync, fsyncSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { place } from '../../executor/safe-renames.js';
import { unlistedAgents } from '../../inventory/named-agents.js';
import { groupBy, sumBy, unique } from '../../model/collections.js';
import type { Bundled } from '../../model/command-results.js';
import { errorCode, errorMessage, EXIT, Refusal, UserError } from '../../model/errors.js';
import type { Notice } from '../../model/plan.js';
import { type Shipment, storedBytesIn } from '../../model/portable.js';
import { mainCopy, shortId } from '../../model/session.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { offlineStores } from '../../model/wording/offline.js';
import { quoted, text } from '../../model/wording/text.js';
import {
  isListedUnder,
  isOfScannedAgent,
  isStartedIn,
  profileFilter,
  requireNamed,
} from '../../planner/commands/find-session.js';
import { copiesOutsideTrash } from '../../planner/copies/every-copy.js';
import { nameable } from '../../planner/copies/find-copies.js';
import { contains, distinctCopies, orderCopies } from '../../planner/copies/order.js';
import { notice } from '../../report/notices/index.js';
import { kinshipAmong } from '../../rules/forks.js';
import { gzippedTar, type TarFile } from '../../system/bundles/write-tar.js';
import { PRIVATE_FILE, syncFolder } from '../../system/durable-files.js';
import { withRegularFile } from '../../system/open-files.js';
import { exists, realPathOf } from '../../system/trees.js';
import type { Context } from '../context.js';
import { bundleFiles } from '../importing/bundle-files.js';
import { type Selection, shipmentOf, unseenNotices } from '../importing/shipment.js';
import { type Survey, survey, WITHOUT_RULES } from '../survey.js';

export interface BundleOptions {
  /** Each as it was typed, and as a path. A folder wins over a session of that name. */
  chosen: readonly { word: string; path: string }[];
  all?: boolean;
  profile?: string;
}

/** Takes the bundle's bytes. A stream's type would make the library's users install Node's types. */
type Sink = (content: AsyncIterable<Uint8Array>) => Promise<void>;

/** `output` is the path of a new file, or a sink. It changes no store, and so takes no lock. */
export async function bundle(context: Context, output: string | Sink, options: BundleOptions): Promise<Bundled> {
  const { chosen, all = false, profile } = options;
  if (all === chosen.length > 0) throw new UserError('name sessions or folders, or else pass --all');
  if (typeof output === 'string' && exists(output)) throw new UserError(`${output} exists already`);
  const given = { session: chosen.map(({ word }) => word), profile };
  const surveyed = await survey(context, { ...WITHOUT_RULES, thorough: true, given });
  const homes = unique([
    context.places.home,
    realPathOf(context.places.home),
    ...surveyed.saved.observations.names.homes,
  ]);
  const { bases = [], ...selection } = selectionOf(options, surveyed);
  const shipment = { ...shipmentOf(selection, surveyed, context), homes };
  const { sessions, memories } = shipment;
  if (sessions.length + shipment.notices.length === 0) throw new UserError('there is no session to bundle');
  const leftOut = sessions.filter((it) => it.leftOut.length > 0);
  const notices = [
    ...shipment.notices,
    ...leftOut.map(({ copy, leftOut }) => notice('not-bundled', { session: copy.id, names: leftOut })),
    ...(bases.length > 0 ? [notice('bases-bundled', { ids: bases })] : []),
    ...(all ? [] : await credentialNotices(shipment, context)),
    ...(all && profile === undefined ? gapNotices(surveyed, context) : []),
  ];

  const total = sumBy(sessions, storedBytesIn);
  const content = gzippedTar(metered(bundleFiles(shipment), total, context));
  await (typeof output === 'string' ? writeNewFile(output, content, context) : writeTo(output, content));
  return {
    sessions: unique(sessions.map(({ copy }) => copy.id)).length,
    memories: memories.length,
    bytes: total,
    notices,
  };
}

function selectionOf({ chosen, all, profile }: BundleOptions, surveyed: Survey): Selection & { bases?: string[] } {
  const { inventory } = surveyed;
  const { probes } = inventory;
  const copies = copiesOutsideTrash(inventory).filter(profileFilter(inventory, profile));
  const mayRead = (): boolean => true;
  const isOfThisHost = (copy: SessionCopy): boolean => inventory.profiles.some(({ name }) => name === copy.profile);
  if (all) return { copies: copies.filter(isOfThisHost), takesMemory: () => true, mayRead };
  const memory = new Set<string>();
  const ids = chosen.flatMap(({ word, path }) => {
    const folder = probes.resolveProject(path);
    const here = copies
      .filter(isOfScannedAgent(inventory))
      .filter((it) => isStartedIn(it.session(), folder, true) || isListedUnder(it.session(), folder));
    if (here.length === 0 && (word.includes('/') || existsSync(path)))
      throw new UserError(`no session was started in ${path}`);
    if (here.length === 0) return requireNamed(nameable(copies, word), word, '', offlineStores(inventory))[0].id;
    for (const { session } of here) memory.add(probes.memoryFolderOf(session())).add(mainCopy(session()).folder);
    return here.map(({ id }) => id);
  });
  const byId = groupBy(copies, ({ id }) => id);
  const distinct = (id: string): SessionCopy[] => distinctCopies(orderCopies(byId.get(id) ?? [], surveyed), inventory);
  for (const id of ids) refuseShortened(byId.get(id) ?? [], surveyed);
  const kinship = kinshipAmong(inventory.sessions);
  const needed = ids.flatMap((id) => byId.get(id) ?? []).flatMap(({ owner }) => (owner ? kinship.basesOf(owner) : []));
  const bases = unique(needed.map(({ id }) => id)).filter((id) => !ids.includes(id));
  return {
    bases,
    copies: unique([...bases, ...ids]).flatMap(distinct),
    takesMemory: (folder) => memory.has(folder),
    mayRead,
  };
}

/** Lines that were taken out of a transcript by hand must not reach somebody else by way of a safety copy or a backup. */
function refuseShortened(copies: readonly SessionCopy[], surveyed: Survey): void {
  const { inventory, backups } = surveyed;
  const [first] = orderCopies(copies, surveyed);
  const inUse = copies.find(({ place, profile }) => place === 'profile' && !backups.has(profile));
  if (!first || !inUse || !contains(first, inUse, inventory) || contains(inUse, first, inventory)) return;
  const [id, { profile }] = [shortId(inUse.id), inUse];
  const lacks = `${id} in ${profile} lacks lines that the bundle would have`;
  if (first.profile === profile && first.owner?.standing === 'vanished')
    throw new Refusal(
      text`${lacks}, from the archive. If you took them out on purpose, first run ${quoted('restore', id, '--accept-loss')}, or else ${quoted('restore', id)}.`,
    );
  if (backups.has(first.profile))
    throw new Refusal(`${lacks}, from ${first.profile}. Name the profile to take it from with -p.`);
}

/** Whoever bundles everything may be about to wipe this machine. */
function gapNotices({ inventory, policy }: Survey, { places }: Context): Notice[] {
  return [
    ...offlineStores(inventory).map((store) => notice('store-not-bundled', { store })),
    ...unseenNotices(inventory),
    ...unlistedAgents(policy, places).map(({ agent, sessions }) => notice('agent-not-bundled', { agent, sessions })),
  ];
}

/** A bundle of a few sessions is usually for somebody else. */
async function credentialNotices({ sessions, memories }: Shipment, { places, progress }: Context): Promise<Notice[]> {
  const { filesIn, searchFiles } = await import('../../inventory/secrets/search.js');
  const holders = [
    ...sessions.map(({ copy, files }) => ({
      session: copy.id,
      files: [...filesIn(mainCopy(copy.session()).items), ...files.map(({ file }) => file)],
    })),
    ...memories.map(({ tree }) => ({ memory: tree.path, files: filesIn([tree]) })),
  ];
  const kindsOf = await searchFiles(
    holders.flatMap(({ files }) => files),
    `${places.cacheDir}/secrets-in-bundle`,
    progress,
  );
  return holders.flatMap(({ files, ...holder }) => {
    const kinds = unique(files.flatMap((file) => kindsOf(file) ?? []));
    return kinds.length > 0 ? notice('credential-in-bundle', { ...holder, kinds }) : [];
  });
}

function* metered(files: Iterable<TarFile>, total: number, { progress }: Context): Generator<TarFile> {
  let done = 0;
  for (const file of files) {
    yield file;
    done += file.size;
    progress?.('Bundling', Math.min(done, total), total, 'bytes');
  }
  progress?.('Bundling', total, total, 'bytes');
}

async function writeTo(sink: Sink, content: AsyncIterable<Buffer>): Promise<void> {
  try {
    await sink(content);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = errorCode(error) === 'EPIPE' ? 'its reader has stopped' : errorMessage(error);
    throw new UserError(`the bundle was not written whole: ${cause}`, EXIT.failed);
  }
}

/** No half of a bundle has the file's name. */
async function writeNewFile(path: string, content: AsyncIterable<Buffer>, { signal }: Context): Promise<void> {
  const draft = `${path}.${process.pid}.new`;
  try {
    const file = createWriteStream(draft, { flags: 'wx', mode: PRIVATE_FILE });
    await writeTo((bytes) => pipeline(bytes, file, { signal }), content);
    withRegularFile(draft, fsyncSync);
    place(draft, path);
    syncFolder(dirname(path));
  } finally {
    rmSync(draft, { force: true });
  }
}
