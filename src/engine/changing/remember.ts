// What a real run saves before and after its actions. A write that fails is passed over: on a full disk the run must go
// on, since it may be the one that frees space.
import { attempt } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import type { Places } from '../../model/places.js';
import type { Action, Execution } from '../../model/plan.js';
import { editNote, type Ledger, notesIn } from '../../model/stored/ledger.js';
import { clockAt } from '../../state/clock.js';
import { observationsAfter } from '../../state/observations.js';
import { editLedger, type Holder, updateState } from '../../state/store.js';
import type { Survey } from '../survey.js';
import { leaveSigns } from './leave-signs.js';
import { noteWitnesses } from './remember-vault.js';

export function rememberBefore(holder: Holder, survey: Survey, actions: readonly Action[], observes: boolean): void {
  const { saved, inventory, now } = survey;
  attempt(() => updateState(holder, 'clock', (before) => clockAt(Date.now(), before)));
  attempt(() =>
    editLedger(holder, (ledger) => {
      if (observes) noteSightings(ledger, inventory, saved.observations.scannedAt ?? now);
      noteLastCopies(ledger, inventory, actions);
    }),
  );
  if (observes)
    attempt(() => updateState(holder, 'observations', () => observationsAfter(saved.observations, inventory, now)));
}

export function rememberAfter(
  holder: Holder & { places: Places },
  survey: Survey,
  { results }: Execution,
  more?: (ledger: Ledger) => void,
): void {
  const done = results.flatMap(({ action, outcome }) => (outcome === 'done' ? action : []));
  const { inventory } = survey;
  attempt(() => leaveSigns(holder, survey, done));
  attempt(() =>
    editLedger(holder, (ledger) => {
      for (const { session, type } of done)
        if (session && (type === 'archive' || type === 'pack')) editNote(ledger, session).lastCopy = {};
      noteWitnesses(ledger, inventory, done);
      more?.(ledger);
    }),
  );
}

function noteSightings(ledger: Ledger, { sessions }: Inventory, lastScan: number): void {
  const missing = new Set<object>();
  for (const session of sessions) {
    const note = editNote(ledger, session);
    if (session.standing === 'vanished' || session.standing === 'waiting') missing.add(note);
  }
  for (const note of Object.values(ledger.notes))
    note.lastSeen = missing.has(note) ? (note.lastSeen ?? lastScan) : undefined;
}

/** It leaves out what the run may take from the vault, or a crash would pass for a loss. */
function noteLastCopies(ledger: Ledger, inventory: Inventory, actions: readonly Action[]): void {
  const [present, onlyInVault] = [new Set<string>(), new Set<object>()];
  for (const session of inventory.sessions) {
    const { id, standing, purged } = session;
    if (standing === 'present') present.add(id);
    if (standing !== 'archived' && (standing !== 'vanished' || purged)) continue;
    const note = editNote(ledger, session);
    note.lastCopy = {};
    onlyInVault.add(note);
  }
  const handled = new Set(actions.flatMap(({ session, type }) => (session && type !== 'expire' ? session.id : [])));
  for (const { id, note } of notesIn(ledger))
    if (handled.has(id) || (present.has(id) && !onlyInVault.has(note))) note.lastCopy = undefined;
}
