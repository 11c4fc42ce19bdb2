// Compares the vault with what earlier runs saw of it.
import { createHash } from 'node:crypto';
import { readSync } from 'node:fs';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { mainCopy, type Session } from '../../model/session.js';
import type { SavedState } from '../../model/stored/saved-state.js';
import { noteOf, type Witness } from '../../model/stored/ledger.js';
import { withRegularFile } from '../../system/open-files.js';
import { acceptedLossSlot } from './slots.js';

const TAIL = 4096;

/** Fills in `isLinkable` and `overwritten` of each safety copy. */
export function consultWitnesses(sessions: readonly Session[], saved: SavedState): void {
  for (const session of sessions) {
    const { id, profile, inVault } = session;
    if (!inVault) continue;
    inVault.isLinkable = !saved.ledger().linksFail.includes(profile);
    const witness = inVault.pack ? undefined : noteOf(saved.ledger(), session).witness;
    // Another file in that place was put there by a command, or by a run that kept the older text.
    if (!witness || (witness.ino !== inVault.transcript.ino && !witness.isBroken)) continue;
    if (stillStartsAs(witness, inVault.transcript) || stillStartsAs(witness, mainCopy(session).transcript)) continue;
    if (!inVault.items.some(({ slot }) => slot === acceptedLossSlot(id, witness))) inVault.overwritten = witness;
  }
}

function isUnchanged(witness: Witness, { ino, size, mtimeMs }: FileInfo): boolean {
  return witness.ino === ino && witness.size === size && witness.mtimeMs === mtimeMs;
}

/** A file that cannot be read is reported as that, and not as a loss. */
function stillStartsAs(witness: Witness, file: FileInfo): boolean {
  if (isUnchanged(witness, file)) return true;
  if (file.size < witness.size) return false;
  return (attempt(() => tailOf(file.path, witness.size)) ?? witness.tail) === witness.tail;
}

/** `earlier` stands while the file is as it was, or cannot be read. */
export function witnessOf(file: FileInfo, earlier: Witness | undefined): Witness | undefined {
  if (earlier && !earlier.isBroken && isUnchanged(earlier, file)) return earlier;
  const { ino, size, mtimeMs } = file;
  return attempt(() => ({ ino, size, mtimeMs, tail: tailOf(file.path, size) })) ?? earlier;
}

/** Whatever is cut out before `size`, or put in, shifts these bytes. An append leaves them alone. */
function tailOf(path: string, size: number): string {
  const bytes = Buffer.alloc(Math.min(TAIL, size));
  withRegularFile(path, (fd) => readSync(fd, bytes, 0, bytes.length, size - bytes.length));
  return createHash('sha256').update(bytes).digest('base64url').slice(0, 16);
}
