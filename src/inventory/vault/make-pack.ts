// The slow part of packing a session, as a job that any thread can do. It writes only the draft that it is given.
import { readerOf, wholeReadingOf } from '../../agents/index.js';
import { attempt } from '../../model/errors.js';
import { pathInPack } from '../../model/paths.js';
import type { PackedTree } from '../../model/step.js';
import { openPack } from '../../system/packs/open-pack.js';
import { writePack } from '../../system/packs/write-pack.js';
import { fileAt } from '../../system/trees.js';
import { digestOf, joinReadings } from '../../agents/reading.js';
import { compareFiles } from '../compare.js';
import type { PackedSession } from './pack-notes.js';

export interface PackJob {
  draft: string;
  /** The transcript comes first. */
  trees: readonly PackedTree[];
}

/** Writes the pack and reads it back. Returns the digest of the transcript's facts. */
export function makePack({ draft, trees }: PackJob, onBytes?: (bytes: number) => void): string {
  const transcripts = trees.filter(({ role }, at) => at === 0 || role === 'transcript');
  const readings = transcripts.map(({ path }) => wholeReadingOf(path));
  const [first = ''] = transcripts.map(({ path }) => path);
  // The pack may outlast the profile in which its name is kept.
  const title = readerOf(first).nameOf?.(first);
  const about: PackedSession = {
    items: trees.map(({ name, slot, role }) => ({ name, slot, role })),
    reading: { ...joinReadings(readings), ...(title !== undefined && { name: title }) },
  };
  writePack(draft, trees, about, onBytes);
  for (const { name, kind } of openPack(draft).index.entries) {
    if (kind === 'folder') continue;
    const source = unpackedPathOf(name, trees) ?? name;
    const [packed, original] = [fileAt(pathInPack(draft, name)), fileAt(source)];
    const comparison = packed && original && compareFiles(packed, original);
    if (comparison?.relation !== 'same' || !comparison.byBytes) throw new Error(`the pack differs from ${source}`);
  }
  return digestOf(readings[0] ?? about.reading);
}

/** An error cannot cross from one thread to another whole, so the caller repeats a job that has failed. */
export function tryToMakePack(job: PackJob): string | undefined {
  return attempt(() => makePack(job));
}

/** Where the file with that name in a pack lies among the trees. */
export function unpackedPathOf(name: string, trees: readonly PackedTree[]): string | undefined {
  const tree = trees.find((it) => name === it.name || name.startsWith(`${it.name}/`));
  return tree && tree.path + name.slice(tree.name.length);
}
