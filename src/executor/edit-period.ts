import { renameSync, unlinkSync } from 'node:fs';
import { AGENTS } from '../agents/index.js';
import { DEFAULT_AGENT } from '../model/agents.js';
import { attempt } from '../model/errors.js';
import type { PeriodStep } from '../model/step.js';
import { writeDurably } from '../system/durable-files.js';
import { copyOwnerAndMode } from '../system/file-modes.js';
import { removeTree } from './removing.js';
import { readSmallFile, statusOf } from '../system/trees.js';
import { Conflict } from './conflict.js';
import { place } from './safe-renames.js';

const EMPTY_SETTINGS = '{}\n';

/** A `period` step names no agent: only the default one has a cleanup. */
const { cleanup } = AGENTS[DEFAULT_AGENT];

const textOf = (path: string): string | undefined => readSmallFile(path)?.toString('latin1');

/** The value as the file spells it; undefined when the file is not valid JSON. */
export function writtenPeriod(path: string): string | null | undefined {
  const text = textOf(path) ?? EMPTY_SETTINGS;
  return attempt(() => cleanup?.periodIn(text))?.written;
}

/** The one step that replaces a file, in one rename, since a client must never find its settings missing. */
export function changePeriod({ path, from, to, ownFile }: PeriodStep, draft: string): void {
  const stats = statusOf(path);
  // A step names the file behind a link. Replacing the link would cut the settings off from their owner's dotfiles.
  if (stats?.isSymbolicLink()) throw new Conflict(`${path} has become a link`);
  const before = textOf(path);
  if (!cleanup || attempt(() => cleanup.periodIn(before ?? EMPTY_SETTINGS))?.written !== from) {
    throw new Conflict(`cleanupPeriodDays in ${path} has changed`);
  }
  const after = cleanup.withPeriod(before ?? EMPTY_SETTINGS, to);
  if (ownFile && after === EMPTY_SETTINGS) {
    unlinkSync(path);
    return;
  }
  removeTree(draft);
  writeDurably(draft, Buffer.from(after, 'latin1'));
  if (!stats) {
    place(draft, path);
    return;
  }
  copyOwnerAndMode(stats, draft);
  if (textOf(path) !== before) throw new Conflict(`${path} is being edited`);
  renameSync(draft, path);
}
