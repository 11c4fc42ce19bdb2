// The copying half of a handoff rule.
import { sumBy } from '../model/collections.js';
import { containsAll } from '../model/files.js';
import { primaryOf } from '../model/inventory.js';
import { type Action, type NoticeKind, refOf } from '../model/plan.js';
import type { HandoffRule } from '../model/policy.js';
import { mainCopy, type Session } from '../model/session.js';
import { reasonFor } from '../rules/judge.js';
import type { Selection } from '../rules/selection.js';
import type { World } from '../rules/world.js';
import { copySteps, isWanted } from './copies/arrivals.js';
import { expiresSoon, touchSteps } from './copies/fresh-mtimes.js';
import { hasStub, containsEverything, containsOwnFiles, ownFiles, problemIn } from './copies/session-files.js';
import { earlierCopy, isThroughLink, itemPathsOf, lacksName, projectedCopy, transferOf } from './copies/transfer.js';
import { cleanupDaysOfBackup } from './takeover.js';

export interface Setback {
  kind: Extract<NoticeKind, 'waiting' | 'diverged' | 'same-store' | 'not-copied'>;
  /** Why the copy cannot be made, in words that fit any number of sessions. */
  cause: string;
}

export type Delivery = { holder: Session } | { setback: Setback } | { action: Action; result: Session };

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
  const holder = isThere && containsEverything(existing, session, probes) ? existing : undefined;
  if (holder && !(holder.standing === 'present' && lacksName(holder, session))) return { holder };
  const transfer = transferOf(session, ownFiles(session, probes), target, copies, inventory);
  const { arrivals } = transfer;
  if (holder && arrivals[0]?.fate === 'held') {
    const cause = `the copy in ${rule.to} is further along but lacks the name; use /rename there`;
    return rule.mode === 'move' ? setback('diverged', cause) : { holder };
  }
  if (isThroughLink(transfer)) return setback('not-copied', `the folder in ${rule.to} is a symbolic link`);
  const wanted = arrivals.filter(isWanted);
  if (hasStub(session) && (wanted.length === 0 || (isThere && containsOwnFiles(existing, session, probes))))
    return setback('not-copied', 'its work is split between the vault and a stub');
  if (wanted.length === 0 || arrivals[0]?.fate === 'diverged')
    return setback('diverged', `the copy in ${rule.to} has work of its own`);
  // A copy that holds less than the target's safety copy would only be a stub beside it.
  if (
    existing &&
    existing.standing !== 'present' &&
    !containsAll(probes.compare(mainCopy(session).transcript, mainCopy(existing).transcript))
  ) {
    return setback('diverged', `the vault holds more of the copy in ${rule.to}, which has vanished`);
  }
  if (!target.writable) return setback('not-copied', `${rule.to} is read-only`);
  if (existing?.running && arrivals[0]?.fate === 'newer')
    return setback('waiting', 'a running client has the session open');

  const files = wanted.map(({ file }) => file);
  const needsTouch = expiresSoon(files, cleanupDaysOfBackup(target, world.policy), now);
  const action: Action = {
    type: 'handoff',
    rule: rule.name,
    reason: reasonFor(selection, world),
    session: refOf(session),
    profile: session.profile,
    to: target.name,
    bytes: sumBy(files, (file) => file.size),
    effect: 'copied',
    steps: [...copySteps(arrivals, probes, false), ...(needsTouch ? touchSteps(itemPathsOf(transfer)) : [])],
    guards: arrivals[0]?.fate === 'newer' ? [{ check: 'idle', ids: [session.id] }] : [],
    needs: [],
  };
  // A new copy is judged without the hold of its fresh mtime, or one that a rule removes would be made again and again.
  const touchedAt = needsTouch && existing?.inProfile ? now : undefined;
  return { action, result: projectedCopy(transfer, inventory, touchedAt) };
}
