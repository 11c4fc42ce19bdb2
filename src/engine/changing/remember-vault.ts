// After a run, records the vault's transcripts, so that the next run can tell which were overwritten in place.
import { isDeepStrictEqual } from 'node:util';
import { isTranscriptOf } from '../../agents/names.js';
import { areOneFile } from '../../executor/disk-checks.js';
import { vaultRecordOf, witnessOf } from '../../inventory/vault/last-seen-transcripts.js';
import { groupBy } from '../../model/collections.js';
import type { FileInfo } from '../../model/files.js';
import type { Profile } from '../../model/inventory.js';
import type { Action, Execution } from '../../model/plan.js';
import type { Session } from '../../model/session.js';
import { destinationOf } from '../../model/step.js';
import type { VaultRecord } from '../../model/stored/transcript-witness.js';
import { writeRecordFile } from '../../system/durable-files.js';
import { fileAt } from '../../system/trees.js';
import type { Survey } from '../survey.js';

export function saveWitnesses({ inventory, saved }: Survey, { results }: Execution): void {
  if (!inventory.vault.online || !inventory.isWhole) return;
  const done = results.flatMap(({ action, outcome }) => (outcome === 'done' ? action : []));
  const sessionsIn = groupBy(inventory.sessions, ({ profile }) => profile);
  for (const profile of inventory.profiles) {
    const { path, ...before } = vaultRecordOf(profile, saved);
    const actions = done.filter((action) => action.profile === profile.name);
    const after: VaultRecord = {
      witnesses: witnessesOf(sessionsIn.get(profile.name) ?? [], actions, profile, before),
      linksFail: didLinkFail(actions, profile) ?? before.linksFail,
    };
    if (!isDeepStrictEqual(before, after)) writeRecordFile(path, { ...after });
  }
}

function witnessesOf(
  sessions: readonly Session[],
  done: readonly Action[],
  { vault, blindSpots }: Profile,
  before: VaultRecord,
): VaultRecord['witnesses'] {
  const after = blindSpots.length > 0 ? { ...before.witnesses } : {};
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
    const witness = overwritten ? { ...overwritten, isBroken: true } : file && witnessOf(file, before.witnesses[id]);
    if (witness) after[id] = witness;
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
