// A shipment as the entries of a bundle.
import { closeSync, fstatSync } from 'node:fs';
import { AGENTS } from '../../agents/index.js';
import { packKeeping } from '../../inventory/vault/portable-pack.js';
import { archiveNoteSlot, furtherCopySlot, packSlot, slotInProfile } from '../../inventory/vault/slots.js';
import { sumBy } from '../../model/collections.js';
import { EXIT, unlessMissing, UserError } from '../../model/errors.js';
import { treeBytes } from '../../model/files.js';
import { type Portable, type Shipment, storedBytesIn } from '../../model/portable.js';
import { isMainCopy } from '../../model/session-copy.js';
import { hasStub } from '../../model/session-files.js';
import { plainStore, PROJECTS } from '../../model/slots.js';
import {
  BUNDLE_AREAS,
  BUNDLE_END,
  BUNDLE_FORMAT,
  BUNDLE_MANIFEST,
  type BundleManifest,
} from '../../model/stored/bundle.js';
import { recordText } from '../../model/stored/records.js';
import type { TarFile } from '../../system/bundles/write-tar.js';
import { PRIVATE_FILE } from '../../system/durable-files.js';
import { bytesAt, openRegularFile } from '../../system/open-files.js';
import { lastSegment } from '../../model/paths.js';

const CHUNK = 512 * 1024;

interface Member {
  name: string;
  path: string;
  /** A side file may be deleted by a running client meanwhile. */
  isNeeded?: boolean;
  pack?: Portable['pack'];
}

function manifestOf({ homes, profiles, sessions, memories, named, pins, aliases }: Shipment): BundleManifest {
  return {
    homes: [...homes],
    profiles,
    sessions: sessions.map((portable) => {
      const { id, profile } = portable.copy;
      const alias = aliases.get(id);
      return {
        id,
        profile,
        bytes: storedBytesIn(portable),
        fingerprint: portable.fingerprint(),
        pinned: pins.has(id) || undefined,
        named: named.has(id) || undefined,
        alias: alias && { project: alias.project, former: alias.former },
      };
    }),
    memoryBytes: sumBy(memories, ({ tree }) => treeBytes(tree)),
  };
}

export function* bundleFiles(shipment: Shipment): Generator<TarFile> {
  yield textFile(BUNDLE_MANIFEST, recordText({ format: BUNDLE_FORMAT, ...manifestOf(shipment) }));
  // Sessions share plans and tool results.
  const written = new Set<string>();
  const members = [
    ...shipment.sessions.flatMap(membersOf),
    ...shipment.memories.flatMap(({ profile, folder, tree }) =>
      tree.files.map(({ path }): Member => {
        const inFolder = lastSegment(tree.path) + path.slice(tree.path.length);
        return { name: `${BUNDLE_AREAS.profiles}/${profile}/${PROJECTS}/${folder}/${inFolder}`, path };
      }),
    ),
  ];
  for (const member of members) {
    if (written.has(member.name)) continue;
    written.add(member.name);
    if ('text' in member) yield textFile(member.name, member.text);
    else yield* fileAt(member);
  }
  yield textFile(BUNDLE_END, recordText({ format: BUNDLE_FORMAT }));
}

function membersOf(
  { copy, isArchived, pack, files }: Portable,
  number: number,
): (Member | { name: string; text: string })[] {
  const { id, profile, folder, place, owner, transcript } = copy;
  const archive = plainStore(`${BUNDLE_AREAS.archive}/${profile}`);
  if (place !== 'profile' && !isMainCopy(copy)) {
    const name = archive.locate(furtherCopySlot(id, folder, number, pack !== undefined), folder);
    return [{ name, path: pack?.file.path ?? transcript.path, isNeeded: true, pack }];
  }
  // What has vanished from its profile goes back there, unless the client has started another transcript in its place.
  const isInArchive = isArchived || (place === 'vault' && owner !== undefined && hasStub(owner));
  const store = isInArchive
    ? archive
    : AGENTS[copy.session().agent].profiles.describe(`${BUNDLE_AREAS.profiles}/${profile}`);
  const loose = files.map(({ slot, file }) => ({
    name: store.locate(isInArchive ? slot : slotInProfile(slot), folder),
    path: file.path,
    isNeeded: file === transcript,
  }));
  if (pack)
    return [{ name: archive.locate(packSlot(id), folder), path: pack.file.path, isNeeded: true, pack }, ...loose];
  return isInArchive ? [...loose, { name: archive.locate(archiveNoteSlot(id), folder), text: recordText({}) }] : loose;
}

function textFile(name: string, text: string): TarFile {
  const bytes = Buffer.from(text);
  return { name, size: bytes.length, mode: PRIVATE_FILE, mtimeMs: Date.now(), chunks: [bytes] };
}

/** Takes as much as the file holds now, so one that is being appended to gives a true earlier state. */
function* fileAt({ name, path, isNeeded, pack }: Member): Generator<TarFile> {
  const fd = unlessMissing(() => openRegularFile(path));
  if (fd === undefined && isNeeded) throw new UserError(`${path} has gone meanwhile: try again`, EXIT.failed);
  if (fd === undefined) return;
  try {
    const { size, mode, mtimeMs } = fstatSync(fd);
    const content = pack?.keeps ? packKeeping(path, pack.keeps) : { size, chunks: chunksOf(fd, size, path) };
    yield { name, mode: mode & 0o700, mtimeMs, isCompressed: pack !== undefined, ...content };
  } finally {
    closeSync(fd);
  }
}

function* chunksOf(fd: number, size: number, path: string): Generator<Buffer> {
  for (let at = 0; at < size; at += CHUNK) {
    const length = Math.min(CHUNK, size - at);
    const chunk = bytesAt(fd, at, length);
    if (chunk.length < length) throw new UserError(`${path} became shorter meanwhile: try again`, EXIT.failed);
    yield chunk;
  }
}
