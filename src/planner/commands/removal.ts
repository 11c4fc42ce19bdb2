// `sessionctl clear` and `sessionctl prune`
import { StayingSessions } from '../../actions/copies/staying-sessions.js';
import { clockNotices, emptyingOf } from '../../actions/expire-trash.js';
import { isForGood, Remover } from '../../actions/prune.js';
import { planSweeps, type Sweep } from '../../actions/sweep.js';
import { PROMPT_SLOTS } from '../../inventory/claude/slots.js';
import { groupBy, unique } from '../../model/collections.js';
import type { Choice, Removals, Spared } from '../../model/command-results.js';
import { containsAll } from '../../model/files.js';
import type { Inventory, Leftover } from '../../model/inventory.js';
import type { Action, Notice } from '../../model/plan.js';
import { mainCopy, type Session, shortId } from '../../model/session.js';
import { holdOn } from '../../rules/holds.js';
import { selectRetained } from '../../rules/retain.js';
import { isPartlyHidden, type PlanInput, worldOf } from '../../rules/world.js';
import { type TrashedSession, trashedSessions } from './trashed-sessions.js';

export interface RemovalRequest {
  choices: readonly Choice[];
  /** A person picked each session, so that only a running client holds it. */
  picked: boolean;
  permanent: boolean;
  ignorePolicy: boolean;
  sweep?: Sweep;
}

const UNSWEPT: Notice = {
  kind: 'unswept',
  message: 'A profile or the vault is offline or unreadable and may hide sessions, so nothing counts as a trace.',
};

export function planRemovals(request: RemovalRequest, input: PlanInput): Removals {
  const { choices, picked, ignorePolicy, sweep } = request;
  const { inventory } = input;
  const permanent = isForGood(request.permanent, input, picked);
  const retained = ignorePolicy ? new Map<Session, string>() : retainingRules(choices, input);
  const spared = choices.flatMap(({ session }): Spared | [] => {
    const held = holdOn(session, input, picked);
    if (held) return { session, cause: held.hold, reason: held.reason };
    const rule = retained.get(session);
    return rule === undefined ? [] : { session, cause: 'retained', reason: `the rule "${rule}" retains it` };
  });
  const kept = new Set(spared.map(({ session }) => session));
  const going = choices.filter(({ session }) => !kept.has(session));
  const sessions = new Set(going.map(({ session }) => session));
  const others = inventory.sessions.filter((session) => !sessions.has(session));
  const staying = new StayingSessions(others);
  const remover = new Remover(inventory, staying, [...sessions]);
  const prunes = going.map(({ session, reason }) =>
    remover.remove({ type: 'prune', rule: null, reason, session, permanent }),
  );
  // A trashed copy with other work stays: nobody picked it, and the criteria were not tested on it.
  const unseen = permanent && !picked ? trashedWithOtherWork([...sessions], inventory) : [];
  return {
    going,
    spared,
    actions: [
      ...prunes,
      ...(permanent ? trashedCopies(prunes, unseen, input) : []),
      ...planSweeps(sweep ? [sweep] : [], input, staying, remover.taken),
    ],
    notices: [
      ...(request.permanent && !permanent ? clockNotices(input) : []),
      ...remover.notices,
      ...unseen.map(stillTrashedNotice),
      ...(sweep && isPartlyHidden(inventory) ? [UNSWEPT] : []),
      ...(permanent ? whatRemains([...sessions], others, remover.taken, input) : []),
    ],
  };
}

function retainingRules(choices: readonly Choice[], input: PlanInput): Map<Session, string> {
  // A chosen copy does not count for `backedUpIn`, since it may go too.
  const world = worldOf(input, input.inventory.sessions, new Set(choices.map(({ session }) => session.key)));
  const selections = input.policy.rules.flatMap((rule) =>
    rule.action === 'retain' ? selectRetained(rule, world) : [],
  );
  return new Map(selections.toReversed().map(({ session, rule }) => [session, rule.name]));
}

function trashedWithOtherWork(going: readonly Session[], inventory: Inventory): TrashedSession[] {
  const byId = groupBy(going, ({ id }) => id);
  return trashedSessions(inventory).filter(({ id, transcript }) =>
    byId.get(id)?.every((session) => !containsAll(inventory.probes.compare(mainCopy(session).transcript, transcript))),
  );
}

function stillTrashedNotice({ id, profile }: TrashedSession): Notice {
  const message = `A copy of ${shortId(id)} from ${profile} has other work, and remains in the trash. To delete it: sessionctl trash empty --session ${id}`;
  return { kind: 'remains', session: id, profile, message };
}

function trashedCopies(
  prunes: readonly Action[],
  spared: readonly TrashedSession[],
  { inventory }: PlanInput,
): Action[] {
  const byId = groupBy(prunes, ({ session }) => session?.id);
  const staying = new Set(spared.map(({ entry }) => entry.folder));
  return inventory.trash.entries().flatMap((entry) => {
    const needs = entry.session && !staying.has(entry.folder) ? byId.get(entry.session.id) : undefined;
    return needs ? { ...emptyingOf(entry, 'its session is deleted for good'), needs: [...needs] } : [];
  });
}

function whatRemains(
  gone: readonly Session[],
  staying: readonly Session[],
  taken: ReadonlySet<string>,
  { inventory }: PlanInput,
): Notice[] {
  const ids = new Set(gone.map(({ id }) => id));
  const isLeft = ({ id, item }: Leftover): boolean => id !== undefined && ids.has(id) && !taken.has(item.path);
  const histories = inventory.profiles.flatMap(({ primary, store, availability }) => {
    const isUsed = availability === 'online' && gone.some(({ profile }) => profile === primary);
    return isUsed ? PROMPT_SLOTS.flatMap((name) => inventory.probes.treeAt(`${store.root}/${name}`)?.path ?? []) : [];
  });
  const messages = [
    ...staying.flatMap(({ id, profile }) =>
      ids.has(id) ? `A copy of ${shortId(id)} remains in the profile ${profile}.` : [],
    ),
    ...inventory.leftovers.filter(isLeft).map(({ item }) => `${item.path} remains.`),
    ...inventory.profiles.flatMap(({ name, availability }) =>
      availability === 'offline' ? `The profile ${name} is offline, and may hold a copy.` : [],
    ),
    ...(inventory.vault.online ? [] : ['The vault is offline, and may hold a copy.']),
    ...unique(histories).map((path) => `What was typed or pasted may remain in ${path}.`),
    'Deleting is not erasing, and forks and backups keep their own copies. Rotate any secret that a session saw.',
  ];
  return gone.length === 0 ? [] : messages.map((message) => ({ kind: 'remains', message }));
}
