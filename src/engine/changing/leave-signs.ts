// What a real run leaves for another machine to find: its token in the vault, and in each profile a list of what is
// archived. Both follow from the stores, and so are not logged.
import { randomBytes } from 'node:crypto';
import { renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { archiveMarkerIn, archiveMarkersIn } from '../../inventory/archive-markers.js';
import { NOTES } from '../../inventory/vault/slots.js';
import { otherWriterOf, tokensIn, writerFileIn } from '../../inventory/vault/writers.js';
import { once, unique } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { idNamedBy } from '../../model/ids.js';
import type { Marker, Profile } from '../../model/inventory.js';
import type { Places } from '../../model/places.js';
import type { Action } from '../../model/plan.js';
import { idOf } from '../../model/session.js';
import { recordText } from '../../model/stored/records.js';
import type { Lock } from '../../state/lock.js';
import { updateState } from '../../state/store.js';
import { syncFolder, writeDurably } from '../../system/durable-files.js';
import { exists, isFolder, namesIn } from '../../system/trees.js';
import type { Survey } from '../survey.js';

/** A vault may come back from a backup with an earlier token of this machine. */
const TOKENS_KEPT = 1000;
/** Always the same, so that the next run writes over one that a crash has left. */
const DRAFT = '.sessionctl-sign.new';

export function leaveSigns(holder: { places: Places; lock: Lock }, survey: Survey, done: readonly Action[]): void {
  const { host } = holder.places;
  const { profiles, sessions, vault } = survey.inventory;
  const token = randomBytes(8).toString('hex');
  let tokens: string[] = [];
  updateState(holder, 'tokens', (before) => {
    tokens = [token, ...(before?.tokens ?? [])].slice(0, TOKENS_KEPT);
    return { tokens };
  });
  const isInSight = (vault.online || vault.marker.otherWriter !== undefined) && isStillThere(vault);
  if (isInSight && isFolder(vault.root) && otherWriterOf(vault.root, tokens) === undefined) {
    const earlier = tokensIn(vault.root);
    attempt(() => {
      put(writerFileIn(vault.root, token), { host });
      for (const it of earlier) rmSync(writerFileIn(vault.root, it));
    });
  }

  const isOwn = (it: string): boolean => tokens.includes(it);
  const here = once(() => new Set([...sessions.map(idOf), ...done.flatMap(({ session }) => session?.id ?? [])]));
  for (const profile of profiles.filter((it) => it.writable && it.name === it.primary && isStillThere(it))) {
    if (vault.online && isInSight) attempt(() => markArchive(profile, { host, vault: vault.root }, token, isOwn));
    attempt(() => dropSettledMarkers(profile, here));
  }
}

function put(path: string, fields: Record<string, unknown>): void {
  const draft = `${dirname(path)}/${DRAFT}`;
  try {
    writeDurably(draft, recordText(fields));
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  syncFolder(dirname(path));
}

/** A disk may have gone during the run, and its mount point must stay empty. */
function isStillThere({ marker }: { marker: Marker }): boolean {
  return !marker.removable || exists(marker.path);
}

/** At its end, the run then finds the vault free, and leaves its token. */
export function dropOtherWriters({ inventory: { vault }, saved }: Survey): void {
  for (const token of tokensIn(vault.root)) if (!saved.tokens.includes(token)) rmSync(writerFileIn(vault.root, token));
}

function markArchive(
  { store, vault }: Profile,
  where: { host: string; vault: string },
  token: string,
  isOwn: (token: string) => boolean,
): void {
  const ids = unique(namesIn(`${vault.root}/${NOTES}`).flatMap((name) => idNamedBy(name) ?? [])).sort();
  const earlier = archiveMarkersIn(store, isOwn);
  const current = earlier.find((it) => isDeepStrictEqual([it.host, it.vault, it.ids], [where.host, where.vault, ids]));
  if (!current && ids.length > 0) put(archiveMarkerIn(store, token), { ...where, ids });
  for (const marker of earlier) if (marker !== current) rmSync(marker.path);
}

/** Another machine's marker goes once each of its sessions has been here. */
function dropSettledMarkers({ archivesElsewhere = [] }: Profile, here: () => ReadonlySet<string>): void {
  for (const { path, ids } of archivesElsewhere) if (ids.every((id) => here().has(id))) rmSync(path);
}
