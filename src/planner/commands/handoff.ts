// `sessionctl handoff`
import { daysInForce } from '../../actions/builtin-cleanup-dates.js';
import { isWanted } from '../../actions/copies/arrivals.js';
import { isThroughLink, type Transfer, transferOf } from '../../actions/copies/transfer.js';
import { copyAction, retireAction } from '../../actions/handoff.js';
import { changesOf, type Labels } from '../../actions/new-action.js';
import { UPKEEP_BY_AGENT } from '../../agents/upkeep.js';
import { listOf } from '../../model/collections.js';
import type { Handoff, HandoffRequest } from '../../model/command-results.js';
import { Refusal } from '../../model/errors.js';
import { containsAll } from '../../model/files.js';
import type { Draft, Notice } from '../../model/plan.js';
import { mainCopy, shortId } from '../../model/session.js';
import { hasStub, ownFiles, problemIn } from '../../model/session-files.js';
import { count } from '../../model/units.js';
import { command, text } from '../../model/wording/text.js';
import { notice } from '../../report/notices/index.js';
import { heldFor, kinshipAmong } from '../../rules/forks.js';
import { obstacleTo } from '../../rules/holds.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';

const BY_HAND: Labels = { rule: null, reason: 'handed off by hand' };
const TRANSCRIPT_FATES = { new: 'copied', newer: 'updated', contained: 'identical' } as const;

export function planHandoff(request: HandoffRequest, input: PlanInput): Handoff {
  const { session, target, mode } = request;
  const { inventory } = input;
  const files = ownFiles(session, inventory.probes).filter(({ item }) => item.role !== 'retired');
  const namesakes = inventory.sessions.filter(({ id }) => id === session.id);
  const transfer = transferOf(session, files, target, namesakes, inventory);
  const transcript = fateOfTranscript(transfer, request, input);
  refuseUnsafe(transfer, request, transcript);
  const forks = kinshipAmong(inventory.sessions).forksOf(session);
  const needed = mode === 'move' ? heldFor(forks) : undefined;
  if (needed) throw new Refusal(`the session cannot be moved: ${needed.reason}. Pass --copy to leave it in place.`);

  const options = { cleanupDays: daysInForce(target.cleanup), refreshesAll: true, replaces: transcript === 'replaced' };
  const copy = copyAction(transfer, BY_HAND, options, input);
  const copies = [...copiesOfBases(request, input), ...(copy.steps.length > 0 ? [copy] : [])];
  const afterCopy = { ...BY_HAND, awaits: changesOf(copies) };
  const merge = UPKEEP_BY_AGENT[session.agent]?.handOffMemory?.(request, afterCopy, inventory);
  const retire = mode === 'move' ? [retireAction(transfer, afterCopy, input)] : [];
  const side = transfer.arrivals.slice(1);
  return {
    actions: buildActions([...copies, ...listOf(merge?.action), ...retire], inventory),
    notices: lostNameNotices(transfer, transcript),
    request,
    transcript,
    targetTurns: transfer.existing?.turns,
    sideFiles: { copied: side.filter(isWanted).length, kept: side.filter(({ fate }) => fate === 'diverged').length },
    memory: merge?.changes ?? [],
  };
}

/** A fork cannot be resumed without its bases, which stay where they are too. */
function copiesOfBases({ session, target }: HandoffRequest, input: PlanInput): Draft[] {
  const { inventory } = input;
  const bases = kinshipAmong(inventory.sessions).basesOf(session);
  const isAtHand = (part: string): boolean => bases.some(({ parts }) => parts?.includes(part));
  if (![session, ...bases].every((it) => it.bases?.every(isAtHand) ?? true))
    throw new Refusal(`${session.profile} lacks the session that this one was forked from. Restore that first.`);
  return bases.flatMap((base) => {
    const namesakes = inventory.sessions.filter(({ id }) => id === base.id);
    const transfer = transferOf(base, ownFiles(base, inventory.probes), target, namesakes, inventory);
    if (transfer.arrivals[0]?.fate === 'diverged')
      throw new Refusal(`it was forked from ${shortId(base.id)}, which has other work in ${target.name}`);
    const copy = copyAction(transfer, BY_HAND, { cleanupDays: undefined }, input);
    return copy.steps.length > 0 ? copy : [];
  });
}

function lostNameNotices({ source, target, existing }: Transfer, transcript: Handoff['transcript']): Notice[] {
  if (source.named || !existing?.named || transcript === 'identical') return [];
  return [notice('name-lost', { session: source.id, profile: target.name })];
}

function fateOfTranscript(
  { arrivals: [arrival], existing }: Transfer,
  { session, target, force }: HandoffRequest,
  { inventory }: PlanInput,
): Handoff['transcript'] {
  // An archived or vanished copy in the target counts too: the new transcript must not pass for a stub of it.
  const there = existing ? mainCopy(existing).transcript : arrival?.existing;
  if (!there && arrival?.fate === 'diverged') throw new Refusal(`${arrival.to} is in the way`);
  if (!there) return 'copied';
  const comparison = inventory.probes.compare(mainCopy(session).transcript, there);
  if (containsAll(comparison) && arrival && arrival.fate !== 'diverged') return TRANSCRIPT_FATES[arrival.fate];
  if (existing && existing.standing !== 'present') {
    throw new Refusal(
      text`the archive holds work of this session in ${target.name}. First run: ${command('restore', session.id, '--profile', target.name)}`,
    );
  }
  // A fork in the target may need the very bytes that would be replaced.
  if (session.parts)
    throw new Refusal(
      `${target.name} has this session with work that ${session.profile} lacks. Resume it there, or clear it there first.`,
    );
  if (force) return 'replaced';
  const state =
    comparison.relation === 'behind'
      ? `The copy in ${target.name} is further along.`
      : 'The two were continued separately.';
  throw new Refusal(
    `${target.name} has this session with work that ${session.profile} lacks ` +
      `(${target.name}: ${count(existing?.turns ?? 0, 'turn')}, ${session.profile}: ${count(session.turns, 'turn')}).\n` +
      `${state} Resume it there, or pass --force to replace it; its transcript is then kept as .jsonl.bak.`,
  );
}

function refuseUnsafe(
  transfer: Transfer,
  { session, target, mode }: HandoffRequest,
  transcript: Handoff['transcript'],
): void {
  const unreadable = session.unreadable ?? problemIn(session);
  if (unreadable !== undefined) throw new Refusal(`the session cannot be read whole: ${unreadable}`);
  const obstacle = mode === 'move' ? obstacleTo(session) : undefined;
  if (obstacle) throw new Refusal(`the session cannot be moved: ${obstacle.reason}. Pass --copy to leave it in place.`);
  if (mode === 'move' && (session.standing !== 'present' || hasStub(session))) {
    throw new Refusal(
      text`only the archive holds all of this session. Pass --copy, or first run: ${command('restore', session.id)}`,
    );
  }
  if (session.running && (transcript === 'updated' || transcript === 'replaced')) {
    throw new Refusal(`a running client has the session open, perhaps in ${target.name}. Quit it first.`);
  }
  if (isThroughLink(transfer))
    throw new Refusal(`a folder that the session needs in ${target.name} is a symbolic link`);
}
