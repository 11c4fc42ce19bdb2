// A packed session as a scan lists it: with the items that it had in a folder, at paths inside the pack.
import { NAMINGS } from '../../agents/names.js';
import type { AgentName } from '../../model/agents.js';
import { attempt } from '../../model/errors.js';
import { type FileInfo, fileTree } from '../../model/files.js';
import type { Store } from '../../model/inventory.js';
import { lastSegment, pathInPack } from '../../model/paths.js';
import { type Item, itemOf } from '../../model/session.js';
import { versionOf } from '../../system/cache.js';
import { treeIn } from '../../system/packs/packed-files.js';
import { fileAt } from '../../system/trees.js';
import type { ListedCopy } from '../../agents/listing.js';
import type { ScanResult } from '../scan-result.js';
import type { PackNotes } from './pack-cache.js';
import { contentsOfPack, type SessionContents } from './pack-notes.js';
import { packNoteSlot, packSlot } from './slots.js';

export function packedCopy(
  { id, folder, agent }: { id: string; folder: string; agent: AgentName },
  file: FileInfo,
  vault: Store,
  notes: PackNotes,
): ListedCopy {
  const noteSlot = packNoteSlot(id);
  const noteFile = attempt(() => fileAt(vault.locate(noteSlot, folder)));
  const note = noteFile && notes.read(noteFile, file.path);
  const fitsNote = note?.size === file.size;
  // A pack that is cut short has lost its index, and then only the note still says what it held.
  const own = fitsNote ? undefined : contentsOfPack(file.path);
  const contents = own ?? note;
  const items = itemsOfPack(file, contents);
  const standInSlot = (): string => NAMINGS[agent].transcriptSlot(id);
  const transcript = items[0]?.files[0] ?? { ...file, path: pathInPack(file.path, lastSegment(standInSlot())) };
  return {
    id,
    folder,
    transcript,
    items: items.length > 0 ? items : [itemOf(fileTree(transcript), standInSlot(), 'transcript')],
    behindLink: false,
    reading: contents?.about.reading,
    pack: {
      file: itemOf(fileTree(file), packSlot(id), 'pack'),
      note: noteFile && itemOf(fileTree(noteFile), noteSlot, 'pack'),
      fitsNote,
      isDamaged: !fitsNote && !own,
    },
  };
}

export function itemsOfPack(pack: FileInfo, contents: SessionContents | undefined): Item[] {
  const items = contents?.about.items.map(({ name, slot, role }) => {
    const tree = treeIn(pack, contents, name);
    return tree && itemOf(tree, slot, role);
  });
  return items?.every((item) => item !== undefined) ? items : [];
}

export const DAMAGED_PACK = 'its pack is damaged';

/** In place of reading the transcript. */
export function notedScanOf({ transcript, reading }: ListedCopy): ScanResult {
  if (!reading) return { problem: DAMAGED_PACK };
  return { version: versionOf(transcript), size: transcript.size, fingerprint: '', reading };
}
