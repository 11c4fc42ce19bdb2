// Whether a handoff rule needs to copy a session, and may.
import { cleanupDaysOfBackup } from '../actions/builtin-cleanup-dates.js';
import { isWanted } from '../actions/copies/arrivals.js';
import { earlierCopy, isThroughLink, lacksName, projectedCopy, transferOf } from '../actions/copies/transfer.js';
import { copyAction } from '../actions/handoff.js';
import { containsAll } from '../model/files.js';
import { primaryOf } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import type { HandoffRule } from '../model/policy.js';
import { mainCopy, type Session } from '../model/session.js';
import { containsEverything, containsOwnFiles, hasStub, ownFiles, problemIn } from '../model/session-files.js';
import { reasonFor } from '../rules/judge.js';
import type { Setback } from '../rules/ruling.js';
import type { Selection } from '../rules/selection.js';
import type { World } from '../rules/world.js';

export type Delivery = { wholeCopy: Session } | { setback: Setback } | { action: Draft; result: Session };

/** `copies` are the session's copies as the plan so far leaves them. */
export function deliver(selection: Selection<HandoffRule>, copies: readonly Session[], world: World): Delivery {
  const { rule, session } = selection;
  const { inventory, now } = world;
  const { probes } = inventory;
  const target = inventory.profiles.find(({ name }) => name === primaryOf(inventory, rule.to));
  const setback = (kind: Setback['kind'], cause: string): Delivery => ({ setback: { kind, cause } });
  if (target?.availability !== 'online') return setback('waiting', `${rule.to} is offline`);
  if (target.name === session.profile)
    return setback('same-store', `${rule.to} and ${session.profile} share one projects folder`);
  if (session.standing === 'waiting') return setback('waiting', `${session.profile} cannot be seen`);
  if (session.unreadable !== undefined || problemIn(session) !== undefined)
    return setback('not-copied', 'not all files can be read');

  const existing = earlierCopy(session, target, copies);
  const isThere = existing?.standing === 'present' || existing?.standing === 'archived';
  const wholeCopy = isThere && containsEverything(existing, session, probes) ? existing : undefined;
  if (wholeCopy && !(wholeCopy.standing === 'present' && lacksName(wholeCopy, session))) return { wholeCopy };
  const transfer = transferOf(session, ownFiles(session, probes), target, copies, inventory);
  const { arrivals } = transfer;
  if (wholeCopy && arrivals[0]?.fate === 'contained') {
    const cause = `the copy in ${rule.to} is further along but lacks the name; use /rename there`;
    return rule.mode === 'move' ? setback('diverged', cause) : { wholeCopy };
  }
  if (isThroughLink(transfer)) return setback('not-copied', `the folder in ${rule.to} is a symbolic link`);
  const wanted = arrivals.filter(isWanted);
  if (hasStub(session) && (wanted.length === 0 || (isThere && containsOwnFiles(existing, session, probes))))
    return setback('not-copied', 'its work is split between the archive and a newer transcript');
  if (wanted.length === 0 || arrivals[0]?.fate === 'diverged')
    return setback('diverged', `the copy in ${rule.to} has work of its own`);
  // The next scan would take a shorter transcript for a stub of the one that the vault has of the target.
  if (
    existing &&
    existing.standing !== 'present' &&
    !containsAll(probes.compare(mainCopy(session).transcript, mainCopy(existing).transcript))
  ) {
    return setback('diverged', `the archive holds more of the copy in ${rule.to}, which has vanished`);
  }
  if (!target.writable) return setback('not-copied', `${rule.to} is read-only`);
  if (existing?.running && arrivals[0]?.fate === 'newer')
    return setback('waiting', 'a running client has the session open');

  const labels = { rule: rule.name, reason: reasonFor(selection, world) };
  const action = copyAction(transfer, labels, { cleanupDays: cleanupDaysOfBackup(target, world.policy) }, world);
  // A copy that is touched looks active, and is held. That must not apply to a new copy: the simulation would miss
  // that a rule removes it from the target, and every run would copy it there again.
  const touchedAt = action.steps.at(-1)?.op === 'touch' && existing?.inProfile ? now : undefined;
  return { action, result: projectedCopy(transfer, inventory, touchedAt) };
}
