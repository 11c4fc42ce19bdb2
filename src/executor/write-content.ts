// Drafts a file whose content is too large or too private for its step, which only has the content's digest.
import { fsyncSync, openSync, writeFileSync } from 'node:fs';
import { renderExport } from '../inventory/exports/markdown-file.js';
import type { WriteStep } from '../model/step.js';
import { PRIVATE_FILE } from '../system/durable-files.js';
import { using } from '../system/open-files.js';
import { DamagedStream } from '../system/packs/damaged-stream.js';
import { Conflict } from './conflict.js';
import { hasDigest } from './disk-checks.js';

type Write = (piece: string | Buffer) => void;

/** Where the last salvage stopped. The next file of that pack usually comes later in it. */
let stream: DamagedStream | undefined;

export function draftExport({ text, digest }: WriteStep, transcripts: readonly string[], draft: string): void {
  draftChecked(draft, digest, (write) => {
    if (renderExport(text, transcripts, write).digest !== digest) throw new Conflict('the conversation has changed');
  });
}

export function draftSalvaged({ digest }: WriteStep, from: Required<WriteStep>['salvaged'], draft: string): void {
  const source = stream?.path === from.pack && stream.position <= from.offset ? stream : new DamagedStream(from.pack);
  stream = undefined;
  source.skipTo(from.offset);
  draftChecked(draft, digest, (write) => {
    for (const piece of source.take(from.size)) write(piece);
  });
  stream = source;
}

/** The file is read back, since a removal may rely on it. */
function draftChecked(draft: string, digest: string | undefined, fill: (write: Write) => void): void {
  using(openSync(draft, 'wx', PRIVATE_FILE), (fd) => {
    fill((piece) => writeFileSync(fd, piece));
    fsyncSync(fd);
  });
  if (!hasDigest(draft, digest)) throw new Error(`${draft} differs from what was planned`);
}
