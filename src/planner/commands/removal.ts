// `sessionctl clear` and `sessionctl prune`
import { StayingSessions } from '../../actions/copies/staying-sessions.js';
import { clockNotices } from '../../actions/expire-trash.js';
import { removedBy } from '../../actions/new-action.js';
import { isForGood, Remover } from '../../actions/prune.js';
import { planSweeps, type Sweep } from '../../actions/sweep.js';
import type { Choice, Removals, Spared } from '../../model/command-results.js';
import type { Inventory } from '../../model/inventory.js';
import type { Session } from '../../model/session.js';
import type { Guard } from '../../model/step.js';
import { PIN_RULE } from '../../model/stored/pins.js';
import { notice } from '../../report/notices/index.js';
import { forksAgainstDeletion, heldFor, heldFromDeletion, kinshipEverywhere } from '../../rules/forks.js';
import { holdOn } from '../../rules/holds.js';
import { rulesWithPins } from '../../rules/pins.js';
import { selectRetained } from '../../rules/retain.js';
import { isPartlyHidden, type PlanInput, worldOf } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';
import type { ClearedProject } from '../cleared-project.js';
import { completeDeletions } from '../gone-for-good.js';
import { outsideTheTrash } from '../ids-without-transcript.js';
import { promptsOfSweptTraces } from '../what-stays/prompts.js';

export interface RemovalRequest {
  choices: readonly Choice[];
  /** A person picked each session, so that only a running client holds it. */
  picked: boolean;
  permanent: boolean;
  ignorePolicy: boolean;
  sweep?: Sweep;
  /** Set when the choices are all that a project has. It counts only if none of them is spared. */
  project?: ClearedProject;
}

export function planRemovals(request: RemovalRequest, input: PlanInput): Removals {
  const { choices, picked, ignorePolicy, sweep } = request;
  const { inventory } = input;
  const permanent = isForGood(request.permanent, input, picked);
  const retained = new Map(
    ignorePolicy ? [] : [...retainingRules(choices, input), ...retainedLeftovers(choices, input)],
  );
  const unwilling = choices.flatMap(({ session }): Spared | [] => {
    const held = holdOn(session, input, picked);
    if (held) return { session, cause: held.hold, reason: held.reason };
    const rule = retained.get(session);
    if (rule === undefined) return [];
    return { session, cause: 'retained', reason: rule === PIN_RULE ? 'it is pinned' : `the rule "${rule}" retains it` };
  });
  const kinship = kinshipEverywhere(inventory);
  const spared = withNeededBases(unwilling, choices, permanent, inventory);
  const kept = new Set(spared.map(({ session }) => session));
  const going = choices.filter(({ session }) => !kept.has(session));
  const sessions = new Set(going.map(({ session }) => session));
  const others = inventory.sessions.filter((session) => !sessions.has(session));
  const staying = new StayingSessions(others);
  const depthOf = ({ session }: Choice): number => kinship.basesOf(session).length;
  const leaving = going
    .toSorted((a, b) => depthOf(b) - depthOf(a))
    .map(({ session, reason }) => ({ session: outsideTheTrash(session, inventory), reason }));
  const remover = new Remover(
    inventory,
    staying,
    leaving.map(({ session }) => session),
  );
  const deleted = leaving.map(({ session, reason }) => {
    const guards: Guard[] = session.leftover ? [{ check: 'sessionless', ids: [session.id] }] : [];
    const awaits = kinship.forksOf(session).flatMap((fork) => fork.inProfile?.transcript.path ?? []);
    return {
      session,
      draft: remover.remove({ type: 'prune', rule: null, reason, session, permanent, guards, awaits }),
    };
  });
  const project = spared.length === 0 ? request.project : undefined;
  const removals = permanent
    ? completeDeletions({ leaving: deleted, staying: others, chosenBy: picked ? 'person' : 'criteria', project }, input)
    : { drafts: deleted.map(({ draft }) => draft), notices: [] };
  const sweeps = sweep ? planSweeps([sweep], input, staying, removedBy(removals.drafts)) : [];
  return {
    going,
    spared,
    actions: buildActions([...removals.drafts, ...sweeps], inventory),
    notices: [
      ...(request.permanent && !permanent ? clockNotices(input) : []),
      ...remover.notices(),
      ...(sweep && isPartlyHidden(inventory) ? [notice('traces-unknown')] : []),
      ...(permanent ? promptsOfSweptTraces(sweeps, inventory) : []),
      ...removals.notices,
    ],
  };
}

/** A base stays unless its forks go too. For the trash, only those in the profile count. */
function withNeededBases(
  spared: readonly Spared[],
  choices: readonly Choice[],
  forGood: boolean,
  inventory: Inventory,
): Spared[] {
  const kinship = kinshipEverywhere(inventory);
  const kept = new Set(spared.map(({ session }) => session));
  const going = choices.flatMap(({ session }) => (kept.has(session) || !session.parts ? [] : session));
  const places = new Set(going.map(({ profile, id }) => `${profile}/${id}`));
  const needed = going.flatMap((session): Spared | [] => {
    const all = forGood ? forksAgainstDeletion(session, kinship, inventory) : kinship.forksOf(session);
    const forks = all.filter(({ profile, id }) => !places.has(`${profile}/${id}`));
    const held = forGood ? heldFromDeletion(session, forks, inventory) : heldFor(forks.filter((it) => it.inProfile));
    return held ? { session, cause: held.hold, reason: held.reason } : [];
  });
  // A base that stays may have a base of its own.
  return needed.length === 0 ? [...spared] : withNeededBases([...spared, ...needed], choices, forGood, inventory);
}

/** Leftover conversations are ranked in a pass of their own, so that none pushes a whole session out of `last`. */
function retainedLeftovers(choices: readonly Choice[], input: PlanInput): [Session, string][] {
  const leftovers = choices.flatMap(({ session }) =>
    session.leftover && session.leftover !== 'traces' ? session : [],
  );
  if (leftovers.length === 0) return [];
  const retained = retainingRules(choices, input, [...input.inventory.sessions, ...leftovers]);
  return [...retained].filter(([session]) => session.leftover);
}

function retainingRules(
  choices: readonly Choice[],
  input: PlanInput,
  sessions = input.inventory.sessions,
): Map<Session, string> {
  // A chosen copy does not count for `backedUpIn`, since it may go too.
  const world = worldOf(input, sessions, new Set(choices.map(({ session }) => session.key)));
  const selections = rulesWithPins(input).flatMap((rule) =>
    rule.action === 'retain' ? selectRetained(rule, world) : [],
  );
  return new Map(selections.toReversed().map(({ session, rule }) => [session, rule.name]));
}
