// The steps that make a pack, write its note, and take it away.
import { fsyncSync, lstatSync, openSync, writeFileSync } from 'node:fs';
import { makePack, unpackedPathOf } from '../inventory/vault/make-pack.js';
import { noteTextFor } from '../inventory/vault/pack-notes.js';
import { packKeeping } from '../inventory/vault/portable-pack.js';
import { sumBy } from '../model/collections.js';
import { stampOf } from '../model/files.js';
import { isWithin, pathInPack } from '../model/paths.js';
import { type DescribeStep, destinationOf, type PackedTree, type PackStep, type UnpackStep } from '../model/step.js';
import { PRIVATE_FILE, writeDurably } from '../system/durable-files.js';
import { using } from '../system/open-files.js';
import { openPack } from '../system/packs/open-pack.js';
import { Conflict } from './conflict.js';
import { isContainedIn, wholeTreeAt } from './disk-checks.js';
import type { Task } from './hidden-names.js';
import type { OnBytes } from './meter.js';

/** A pack that was written and read back, and what its trees were like before. */
export interface PackDraft {
  stamps: string[];
  /** Of the transcript, as it was read for the pack. */
  factsDigest: string;
}

/** Throws unless each tree has the stamp that is expected of it, where one is. */
export function stampsOf(
  trees: readonly PackedTree[],
  expected: readonly (string | undefined)[] = trees.map(({ stamp }) => stamp),
): string[] {
  return trees.map(({ path }, at) => {
    const tree = wholeTreeAt(path);
    if (!tree) throw new Conflict(`${path} is gone`);
    const stamp = stampOf(tree);
    if (stamp !== (expected[at] ?? stamp)) throw new Conflict(`${path} has changed`);
    return stamp;
  });
}

export function draftPack({ trees }: PackStep, draft: string, onBytes: OnBytes): PackDraft {
  const stamps = stampsOf(trees);
  try {
    return { stamps, factsDigest: makePack({ draft, trees }, onBytes) };
  } catch (error) {
    // If a client wrote meanwhile, that is the cause, and no failure.
    stampsOf(trees, stamps);
    throw error;
  }
}

export function draftPackKeeping(from: string, keeps: readonly string[], draft: string, onBytes: OnBytes): void {
  using(openSync(draft, 'wx', PRIVATE_FILE), (fd) => {
    for (const chunk of packKeeping(from, keeps).chunks) {
      writeFileSync(fd, chunk);
      onBytes(chunk.length);
    }
    fsyncSync(fd);
  });
  openPack(draft).verify();
}

export function draftNote({ pack }: DescribeStep, draft: string, tasks: readonly Task[]): void {
  const making = tasks.find(({ step }) => destinationOf(step) === pack);
  writeDurably(draft, noteTextFor(making?.draft ?? pack));
}

/** For a path in a pack that the action is still making: the file that was packed there, and compared with it. */
export function sourceInAction(path: string, tasks: readonly Task[]): string | undefined {
  const making = tasks.map(({ step }) => step).find((step) => step.op === 'pack' && isWithin(path, step.path));
  return making?.op === 'pack' ? unpackedPathOf(path.slice(making.path.length + 1), making.trees) : undefined;
}

/** A pack goes only when each of its files is in the trees, or in a verified draft that is about to join them. */
export function verifyUnpacked({ path, trees }: UnpackStep, tasks: readonly Task[]): void {
  const copied = tasks.flatMap(({ step }) => (step.op === 'copy' && !step.prefix ? step.from : []));
  const lacking = fileOnlyIn(path, trees, (file) => copied.some((from) => isWithin(file, from)));
  if (lacking !== undefined) throw new Conflict(`${path} stays, since it has something that ${lacking} has not`);
}

/** Where the trees lack a file of the pack, or some of its bytes. */
export function fileOnlyIn(
  pack: string,
  trees: readonly PackedTree[],
  isElsewhere: (path: string) => boolean = () => false,
): string | undefined {
  const twinOf = (name: string): string => unpackedPathOf(name, trees) ?? `/${name}`;
  const lacking = openPack(pack).index.entries.find(({ name, kind }) => {
    const path = pathInPack(pack, name);
    return kind !== 'folder' && !isElsewhere(path) && !isContainedIn(path, twinOf(name));
  });
  return lacking && twinOf(lacking.name);
}

/** The size of the drafts of an action's pack and note. */
export function packBytesOf(tasks: readonly Task[]): number {
  return sumBy(tasks, ({ step, draft }) => (step.op === 'pack' || step.op === 'describe' ? lstatSync(draft).size : 0));
}
