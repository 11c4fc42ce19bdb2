// A profile with archived sessions has a file that lists them, so that a copy of the profile alone shows what it lacks.
import type { ArchiveMarker, Store } from '../model/inventory.js';
import type { SavedState } from '../model/stored/saved-state.js';
import { listableNamesIn } from '../system/trees.js';
import { readRecord } from './markers.js';

const MARKER_FILE = /^\.sessionctl\.archive-([0-9a-f]+)\.json$/;

/** The token is that of the run which wrote it, and so tells this machine's marker from another's. */
export const archiveMarkerIn = ({ root }: Store, token: string): string => `${root}/.sessionctl.archive-${token}.json`;

export function archiveMarkersIn(store: Store, isWanted: (token: string) => boolean): ArchiveMarker[] {
  return listableNamesIn(store.root).flatMap((name) => {
    const token = MARKER_FILE.exec(name)?.[1];
    if (token === undefined || !isWanted(token)) return [];
    const path = archiveMarkerIn(store, token);
    return { host: '', vault: '', ids: [], ...readRecord('archiveMarker', path), path };
  });
}

/** Other machines' markers, without the sessions that a run here has seen: if one of those is missing, it is lost. */
export function archivesElsewhere(store: Store, { tokens, seenIds }: SavedState): ArchiveMarker[] {
  return archiveMarkersIn(store, (token) => !tokens.includes(token)).map((marker) => {
    const seen = seenIds();
    return { ...marker, ids: marker.ids.filter((id) => !seen.has(id)) };
  });
}
