// After a run, records the vault's transcripts, so that the next run can tell which were overwritten in place.
import { isTranscriptOf } from '../../agents/names.js';
import { areOneFile } from '../../executor/disk-checks.js';
import type { Scan } from '../../inventory/scan.js';
import { witnessOf } from '../../inventory/vault/last-seen-transcripts.js';
import { groupBy } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import type { Profile } from '../../model/inventory.js';
import type { Action } from '../../model/plan.js';
import type { Session } from '../../model/session.js';
import { destinationOf } from '../../model/step.js';
import { editNote, type Ledger, noteOf, notesIn, type Witness } from '../../model/stored/ledger.js';
import { fileAt } from '../../system/trees.js';

export function noteWitnesses(ledger: Ledger, inventory: Scan, done: readonly Action[]): void {
  if (!inventory.vault.online || !inventory.isWhole) return;
  const sessionsIn = groupBy(inventory.sessions, ({ profile }) => profile);
  const witnessed = groupBy(notesIn(ledger), ({ profile, note }) => note.witness && profile);
  for (const profile of inventory.profiles) {
    const { name } = profile;
    const actions = done.filter((action) => action.profile === name);
    const witnesses = witnessesOf(sessionsIn.get(name) ?? [], actions, profile, ledger);
    if (profile.blindSpots.length === 0) for (const { note } of witnessed.get(name) ?? []) note.witness = undefined;
    for (const [id, witness] of witnesses) editNote(ledger, { profile: name, id }).witness = witness;
    const linksFail = didLinkFail(actions, profile);
    if (linksFail !== undefined)
      ledger.linksFail = [...ledger.linksFail.filter((it) => it !== name), ...(linksFail ? [name] : [])];
  }
}

function witnessesOf(
  sessions: readonly Session[],
  done: readonly Action[],
  { name: profile, vault }: Profile,
  ledger: Ledger,
): Map<string, Witness> {
  const after = new Map<string, Witness>();
  const arrived = new Map<string, FileInfo | undefined>();
  for (const { session, steps } of done) {
    const path = steps
      .map(destinationOf)
      .find((to) => session && to?.startsWith(`${vault.projects}/`) && isTranscriptOf(to, session.id));
    if (session && path !== undefined) arrived.set(session.id, fileAt(path));
  }
  const seen = new Map(
    sessions.flatMap(({ id, inVault }) => (inVault && !inVault.pack ? [[id, inVault] as const] : [])),
  );
  for (const id of new Set([...seen.keys(), ...arrived.keys()])) {
    const { transcript, overwritten } = seen.get(id) ?? {};
    const file = arrived.get(id) ?? transcript;
    const witness = overwritten
      ? { ...overwritten, isBroken: true }
      : file && witnessOf(file, noteOf(ledger, { profile, id }).witness);
    if (witness) after.set(id, witness);
  }
  return after;
}

/** Undefined when the run tried no link from the profile's disk. */
function didLinkFail(done: readonly Action[], { store, vault }: Profile): boolean | undefined {
  if (store.device !== vault.device) return undefined;
  const links = done.flatMap(({ type, steps }) => (type === 'protect' ? steps.filter((it) => it.op === 'copy') : []));
  return links.length > 0
    ? !links.every(({ from, to }) => areOneFile(from, to) || fileAt(to)?.kind !== 'file')
    : undefined;
}
