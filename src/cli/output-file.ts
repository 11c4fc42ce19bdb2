import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { realPathOf } from '../inventory/trees.js';

/** Replaces a file in one rename, so that a collector never reads half of it. A new file is private. */
export function writeOutputFile(path: string, content: string): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe, such as /dev/stdout, is written to and never replaced.
  if (existing && !existing.isFile()) {
    writeFileSync(path, content);
    return;
  }
  const target = realPathOf(path);
  const draft = `${target}.${process.pid}.new`;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, content, { mode: existing ? existing.mode & 0o777 : 0o600 });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
