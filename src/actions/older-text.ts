// What the owner can do about a changed or overwritten transcript: `--older-text` and `--accept-loss`.
import { acceptedLossSlot, olderTextSlot } from '../inventory/vault/slots.js';
import { sumBy } from '../model/collections.js';
import { type FileInfo, fileTree } from '../model/files.js';
import { profileNamed } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import { mainCopy, type Session } from '../model/session.js';
import { bySlot, transcriptSlotOf } from '../model/session-files.js';
import type { Step } from '../model/step.js';
import { recordText } from '../model/stored/records.js';
import type { PlanInput } from '../rules/world.js';
import { daysInForce, expiresSoon, touchSteps } from './builtin-cleanup-dates.js';
import { trashFile } from './copies/arrivals.js';
import { latestOlderTexts, type OlderText, olderTextsOf } from './copies/older-text.js';
import { actionOn, idleGuard } from './new-action.js';
import { removalStep } from './prune.js';

function commonParts(texts: readonly OlderText[]): Pick<Draft, 'bytes' | 'vacate'> {
  return {
    bytes: sumBy(texts, ({ file }) => file.size),
    vacate: texts.flatMap(({ item, isSetAside }) => (isSetAside ? item.folders : [])),
  };
}

/** Where an older text is still the safety copy, the present text takes its place. */
export function dropOlderText(session: Session, input: PlanInput): Draft[] {
  const texts = olderTextsOf(session, input.inventory.probes);
  if (texts.length === 0) return [];
  const current = bySlot(session.inProfile?.items);
  const steps = texts.flatMap(({ slot, file, isSetAside }): Step[] => {
    const from = isSetAside ? undefined : current.get(slot)?.path;
    const erase = removalStep(fileTree(file), true);
    return from === undefined ? [erase] : [erase, { op: 'copy', from, to: file.path, link: true }];
  });
  const reason = 'its older text';
  return [actionOn(session, { ...commonParts(texts), type: 'prune', reason, effect: 'freed', steps })];
}

/** The present text goes to the trash. */
export function olderTextRestoreActions(session: Session, input: PlanInput): Draft[] {
  const { inventory, now } = input;
  const { probes } = inventory;
  const texts = latestOlderTexts(session, probes);
  const { store, vault, cleanup } = profileNamed(inventory, session.profile);
  const { folder, items } = mainCopy(session);
  const [current, safe] = [bySlot(items), bySlot(session.inVault?.items)];
  const clearing = (file: FileInfo | undefined): Step[] => (file ? [trashFile(file)] : []);
  const steps = texts.flatMap(({ slot, file, isSetAside }): Step[] => [
    ...clearing(current.get(slot)),
    ...clearing(isSetAside ? safe.get(slot) : undefined),
    { op: 'copy', from: file.path, to: store.locate(slot, folder), link: true },
  ]);
  const files = texts.map(({ file }) => file);
  if (expiresSoon(files, daysInForce(cleanup), now))
    steps.push(...touchSteps(texts.map(({ slot }) => store.locate(slot, folder))));
  const common = commonParts(texts);
  const restore = actionOn(session, {
    ...common,
    type: 'restore',
    reason: 'with its older text',
    effect: store.device === vault.device ? 'linked' : 'copied',
    steps,
    guards: [idleGuard(session.id)],
    holds: [session.id],
  });
  // This is a second action so that `undo` takes it back first: the restored file can be dropped only while its source
  // is in place.
  const moves = texts.flatMap(({ slot, file, isSetAside }): Step[] =>
    isSetAside ? [{ op: 'move', from: file.path, to: vault.locate(slot, folder) }] : [],
  );
  const reason = 'the older text is the safety copy again';
  const release = actionOn(session, { ...common, type: 'release', reason, steps: moves });
  return moves.length > 0 ? [restore, release] : [restore];
}

/** The transcript in the profile counts as the whole session from now on. */
export function acceptLoss(session: Session, input: PlanInput): Draft[] {
  const { id, standing, inProfile, inVault } = session;
  if (!inVault) return [];
  const { vault } = profileNamed(input.inventory, session.profile);
  const { folder, transcript, overwritten } = inVault;
  const steps: Step[] = [];
  if (overwritten) {
    const text = recordText({ acceptedAt: new Date(input.now).toISOString(), formerSize: overwritten.size });
    steps.push({ op: 'write', path: vault.locate(acceptedLossSlot(id, overwritten), folder), text });
  }
  if (standing === 'vanished' && inProfile) {
    const aside = vault.locate(olderTextSlot(id, transcriptSlotOf(inVault), transcript), folder);
    steps.push(
      { op: 'move', from: transcript.path, to: aside },
      { op: 'copy', from: inProfile.transcript.path, to: transcript.path, link: true },
    );
  }
  const reason = 'its owner accepts the transcript as it is now';
  if (steps.length === 0) return [];
  return [actionOn(session, { type: 'protect', reason, steps })];
}
