// `sessionctl restore --salvage`: what lies before the damage in a pack comes back, and the pack stays.
import { arrivalsAt, copySteps, trashFile } from '../../actions/copies/arrivals.js';
import { salvageAction, type SalvagedFile } from '../../actions/salvage.js';
import { NAMINGS } from '../../agents/names.js';
import { isSameInode, type PackRemains, type SavedFile } from '../../model/files.js';
import { type Inventory, profileNamed } from '../../model/inventory.js';
import { isWithin, pathInPack } from '../../model/paths.js';
import type { DraftWork, Notice } from '../../model/plan.js';
import { isInPack, mainCopy, type Pack, type Session } from '../../model/session.js';
import { ownedSlot, projectFolderIn } from '../../model/slots.js';
import { notice } from '../../report/notices/index.js';
import { IN_THE_WAY, placedForRestore, refusal, successorOf, whyNotOnline } from './restore.js';

interface Salvaging {
  force: boolean;
  /** The profile's transcript has every message that the pack had. */
  hasConversation: boolean;
}

/** No file in the profile is replaced, except a transcript with other work, by `force`. */
export function salvage(session: Session, pack: Pack, options: Salvaging, inventory: Inventory): DraftWork {
  const { probes, copies } = inventory;
  const { id } = session;
  const profile = profileNamed(inventory, session.profile);
  const away = whyNotOnline(profile);
  if (away !== undefined) return refusal(id, away);
  const archive = mainCopy(session);
  const there = successorOf(session, inventory)?.inProfile;
  const { folder } = there ?? archive;
  const { files: saved = [], isCertain = true } = copies?.remainsOf(pack.file.path) ?? {};
  const files = saved.flatMap((file): SalvagedFile | [] => {
    const slot = slotOf(file, session, pack);
    return slot === undefined ? [] : { ...file, to: profile.store.locate(slot, folder) };
  });
  const [transcript] = files;
  if (!transcript)
    return { drafts: [], notices: [notice('nothing-to-salvage', { session: id, pack: pack.file.path })] };

  const isBack = there && (options.hasConversation || copies?.startsWith(there.transcript, transcript));
  const displaced = isBack ? undefined : there?.transcript;
  if (displaced && !options.force) return refusal(id, IN_THE_WAY);
  const wanted = files.filter((file) => (file === transcript ? !isBack : !probes.treeAt(file.to)));
  const loose = placedForRestore(archive.items.filter((item) => !isInPack(item, archive)));
  const arrivals = arrivalsAt({ store: profile.store, folder, files: new Map() }, loose, probes);
  const first = [
    ...(displaced ? [trashFile(displaced)] : []),
    ...copySteps(
      arrivals.filter(({ fate, to }) => fate === 'new' && !files.some((it) => it.to === to)),
      probes,
      false,
    ),
  ];
  const drafts = wanted.length + first.length > 0 ? [salvageAction(session, pack, wanted, first)] : [];
  return { drafts, notices: [howMuch(session, { files, isCertain })] };
}

/** Where the note is lost too, the scan lets the pack's own file stand in for the transcript. */
function hasNote(session: Session): boolean {
  const { pack, transcript } = mainCopy(session);
  return pack?.file.files.some((file) => isSameInode(file, transcript)) === false;
}

/** The note says which names are the session's. Without one, the pack may be another machine's, so only what can travel is taken. */
function slotOf({ name }: SavedFile, session: Session, pack: Pack): string | undefined {
  const slot = ownedSlot(name, projectFolderIn(name) ?? '');
  if (!hasNote(session)) return NAMINGS[session.agent].isPortable?.(slot, session.id) ? slot : undefined;
  const path = pathInPack(pack.file.path, name);
  const item = mainCopy(session).items.find((it) => isWithin(path, it.path));
  return item && item.slot + path.slice(item.path.length);
}

function howMuch(session: Session, { files, isCertain }: PackRemains): Notice {
  const archive = mainCopy(session);
  const all = archive.items.flatMap((item) => (isInPack(item, archive) ? item.files : []));
  return notice('salvaged', {
    session: session.id,
    bytes: files[0]?.size ?? 0,
    isWhole: files[0]?.isWhole === true,
    otherFiles: files.slice(1).filter(({ isWhole }) => isWhole).length,
    ofBytes: hasNote(session) ? archive.transcript.size : undefined,
    ofOtherFiles: hasNote(session) ? all.length - 1 : undefined,
    isCertain,
  });
}
