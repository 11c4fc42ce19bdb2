// Unpacks a bundle into a scratch folder, from where it is imported like any other source.
import { closeSync, fchmodSync, fsync, futimesSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { NAMINGS } from '../../agents/names.js';
import { archiveNoteSlot, isBorrowedSlotOf, isFurtherCopySlot, packSlot } from '../../inventory/vault/slots.js';
import { memoize, sumBy, unique } from '../../model/collections.js';
import { errorCode, Refusal } from '../../model/errors.js';
import { UUID } from '../../model/ids.js';
import { isWithin } from '../../model/paths.js';
import { IN_PROJECT, PROJECTS } from '../../model/slots.js';
import {
  BUNDLE_AREAS,
  BUNDLE_END,
  BUNDLE_FORMAT,
  BUNDLE_MANIFEST,
  type BundleManifest,
} from '../../model/stored/bundle.js';
import { parseRecord } from '../../model/stored/records.js';
import { fitsSchema } from '../../model/stored/validators.js';
import { BadArchive, readGzippedTar, type TarEntry } from '../../system/bundles/read-tar.js';
import { makeFolder, PRIVATE_FILE } from '../../system/durable-files.js';
import type { Context } from '../context.js';

const LARGEST_MANIFEST = 64 * 1024 * 1024;
const MOST_FILES = 5_000_000;
/** A session that is open grows between the manifest and its turn. */
const GROWTH = 256 * 1024 * 1024;
const MOST_SYNCING = 16;
const ANY_ID = new RegExp(UUID);

export class BundleReader {
  private constructor(
    readonly manifest: BundleManifest,
    private readonly rest: AsyncGenerator<TarEntry | Buffer>,
  ) {}

  /** Reads no further than the manifest. Throws a `BadArchive`. */
  static async open(input: Readable): Promise<BundleReader> {
    const parts = readGzippedTar(input);
    const { value: first } = (await parts.next()) as IteratorResult<TarEntry | Buffer, undefined>;
    if (!first || Buffer.isBuffer(first) || first.name !== BUNDLE_MANIFEST) throw new BadArchive('is no bundle');
    if (first.size > LARGEST_MANIFEST) throw new BadArchive('has a manifest of more than 64 MiB');
    const chunks: Buffer[] = [];
    for (let left = first.size; left > 0;) {
      const { value: chunk } = (await parts.next()) as IteratorResult<TarEntry | Buffer, undefined>;
      if (!Buffer.isBuffer(chunk)) throw new BadArchive('is cut short');
      chunks.push(chunk);
      left -= chunk.length;
    }
    return new BundleReader(manifestIn(Buffer.concat(chunks).toString()), parts);
  }

  /** The files of the `skipped` ids are passed over. */
  async unpack(folder: string, skipped: ReadonlySet<string>, { progress }: Pick<Context, 'progress'>): Promise<void> {
    const { sessions, memoryBytes } = this.manifest;
    const ids = new Set(sessions.map(({ id }) => id));
    const total = sumBy(sessions, ({ bytes }) => bytes) + memoryBytes;
    const output = new FileWriter(folder);
    let [bytes, files, hasEnded] = [0, 0, false];
    try {
      for await (const part of this.rest) {
        if (Buffer.isBuffer(part)) {
          output.write(part);
          continue;
        }
        await output.finish();
        if (hasEnded) throw new BadArchive('goes on after its end');
        hasEnded = part.name === BUNDLE_END;
        bytes += part.size;
        if (bytes > total + GROWTH) throw new BadArchive('has more than its manifest says');
        if (++files > MOST_FILES) throw new BadArchive('has more than 5 million files');
        if (!hasEnded && !skipped.has(this.ownerOf(part.name, ids) ?? '')) output.start(part);
        progress?.('Reading the bundle', Math.min(bytes, total), total, 'bytes');
      }
      if (!hasEnded) throw new BadArchive('is cut short');
    } finally {
      await output.close();
      progress?.('Reading the bundle', total, total, 'bytes');
    }
  }

  /** Undefined for a file that may be several sessions', or a project's. Throws for one that no bundle has. */
  private ownerOf(name: string, ids: ReadonlySet<string>): string | undefined {
    const [area, profileName, ...path] = name.split('/');
    const agent = this.manifest.profiles.find((it) => it.name === profileName)?.agent;
    const slot = path[0] === PROJECTS ? IN_PROJECT + path.slice(2).join('/') : path.join('/');
    const id = ANY_ID.exec(isFurtherCopySlot(slot) ? (path.at(-1) ?? '') : slot)?.[0] ?? '';
    if (agent !== undefined && (area === BUNDLE_AREAS.profiles || area === BUNDLE_AREAS.archive)) {
      const { isPortable, projects, toolResults } = NAMINGS[agent];
      if (area === BUNDLE_AREAS.profiles && projects && isWithin(slot, projects.memorySlot)) return undefined;
      // A fork points to those of its parent, which need not be in the bundle.
      if (isPortable?.(slot, '') || (isPortable?.(slot, id) && toolResults?.pointerTo(slot) && !ids.has(id)))
        return undefined;
      const isOfVault =
        [packSlot(id), archiveNoteSlot(id)].includes(slot) || isBorrowedSlotOf(slot, id) || isFurtherCopySlot(slot);
      if (ids.has(id) && (isPortable?.(slot, id) || (area === BUNDLE_AREAS.archive && isOfVault))) return id;
    }
    throw new BadArchive(`has a file that belongs to none of its sessions: ${name}`);
  }
}

function manifestIn(text: string): BundleManifest {
  const record = parseRecord(text);
  if (typeof record?.format === 'number' && record.format > BUNDLE_FORMAT)
    throw new Refusal(`the bundle was written by a newer sessionctl (format ${record.format}). Upgrade to import it.`);
  if (record?.format !== BUNDLE_FORMAT || !fitsSchema('bundle', record)) throw new BadArchive('has a damaged manifest');
  const manifest = record as unknown as BundleManifest;
  const names = unique(manifest.profiles.map(({ name }) => name));
  if (names.length < manifest.profiles.length || manifest.sessions.some(({ profile }) => !names.includes(profile)))
    throw new BadArchive('has a damaged manifest');
  return manifest;
}

/** The files are linked into the stores, so each is on the disk first. Several are synced at once. */
class FileWriter {
  private readonly ensureFolder = memoize(makeFolder);
  private readonly syncing: Promise<unknown>[] = [];
  private current: { fd: number; entry: TarEntry } | undefined;

  constructor(private readonly folder: string) {}

  start(entry: TarEntry): void {
    const path = `${this.folder}/${entry.name}`;
    try {
      this.ensureFolder(dirname(path));
      this.current = { fd: openSync(path, 'wx', PRIVATE_FILE), entry };
    } catch (error) {
      if (!['EEXIST', 'ENOTDIR', 'ENAMETOOLONG'].includes(errorCode(error) ?? '')) throw error;
      throw new BadArchive(`has a name twice, or one that this disk cannot have: ${entry.name}`);
    }
  }

  write(chunk: Buffer): void {
    if (this.current) writeFileSync(this.current.fd, chunk);
  }

  async finish(): Promise<void> {
    if (!this.current) return;
    const { fd, entry } = this.current;
    this.current = undefined;
    // A time in the future would keep the session active for ever.
    const seconds = Math.min(entry.mtimeMs, Date.now()) / 1000;
    futimesSync(fd, seconds, seconds);
    if (entry.mode & 0o100) fchmodSync(fd, 0o700);
    const failure = (error: unknown): unknown => error;
    this.syncing.push(
      promisify(fsync)(fd)
        .finally(() => closeSync(fd))
        .catch(failure),
    );
    if (this.syncing.length > MOST_SYNCING) await this.awaitOldest();
  }

  async close(): Promise<void> {
    await this.finish();
    while (this.syncing.length > 0) await this.awaitOldest();
  }

  private async awaitOldest(): Promise<void> {
    const failure = await this.syncing.shift();
    if (failure instanceof Error) throw failure;
  }
}
