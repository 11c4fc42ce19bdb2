// Out of a damaged pack: what lies before the damage, and the pack itself once its owner accepts the loss.
import { sumBy } from '../model/collections.js';
import type { SavedFile } from '../model/files.js';
import type { Draft } from '../model/plan.js';
import { type Pack, type Session, storedItems } from '../model/session.js';
import { plannedStamp } from '../model/session-files.js';
import type { Step } from '../model/step.js';
import { actionOn, changesOf, idleGuard } from './new-action.js';

export interface SalvagedFile extends SavedFile {
  to: string;
}

/** `files` start with the transcript, if that comes back. The steps in `first` go before them. */
export function salvageAction(session: Session, pack: Pack, files: readonly SalvagedFile[], first: Step[]): Draft {
  // The transcript comes last, so that a client never finds it without its side files.
  const writes = [...files.slice(1), ...files.slice(0, 1)].map(({ to, offset, size, digest }): Step => {
    return { op: 'write', path: to, text: '', digest, salvaged: { pack: pack.file.path, offset, size } };
  });
  return actionOn(session, {
    type: 'restore',
    reason: 'from a damaged pack',
    bytes: sumBy(files, ({ size }) => size),
    effect: 'copied',
    steps: [...first, ...writes],
    guards: [idleGuard(session.id)],
    holds: [session.id],
  });
}

/** Moves the session's archive to the trash, once the drafts in `saving` have got out of it what they can. */
export function giveUpPackAction(session: Session, saving: readonly Draft[]): Draft {
  const items = storedItems(session.inVault).filter(({ role }) => role !== 'version');
  return actionOn(session, {
    type: 'release',
    reason: 'its owner accepts the damage to its pack',
    steps: items.map((item): Step => ({ op: 'trash', path: item.path, stamp: plannedStamp(item) })),
    awaits: changesOf(saving),
  });
}
