import { fsyncSync, openSync, writeFileSync } from 'node:fs';
import { renderExport } from '../inventory/exports/markdown-file.js';
import type { WriteStep } from '../model/step.js';
import { PRIVATE_FILE } from '../system/durable-files.js';
import { using } from '../system/open-files.js';
import { Conflict } from './conflict.js';
import { hasDigest } from './disk-checks.js';

/** The file is read back, since a removal may rely on it. */
export function draftExport({ text, digest, conversationOf = [] }: WriteStep, draft: string): void {
  const written = using(openSync(draft, 'wx', PRIVATE_FILE), (fd) => {
    const rendered = renderExport(text, conversationOf, (piece) => writeFileSync(fd, piece));
    fsyncSync(fd);
    return rendered;
  });
  if (written.digest !== digest) throw new Conflict('the conversation has changed');
  if (!hasDigest(draft, digest)) throw new Error(`${draft} differs from what was written`);
}
