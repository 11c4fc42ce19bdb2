// `sessionctl handoff`
import { daysInForce } from '../../actions/builtin-cleanup.js';
import { type Arrival, copySteps, isWanted } from '../../actions/copies/arrivals.js';
import { expiresSoon, touchSteps } from '../../actions/copies/fresh-mtimes.js';
import { type MemoryChange, MemoryMerger } from '../../actions/copies/project-memory.js';
import { hasStub, ownFiles, plannedStamp, problemIn } from '../../actions/copies/session-files.js';
import { StayingSessions } from '../../actions/copies/staying-sessions.js';
import { isThroughLink, itemPathsOf, type Transfer, transferOf } from '../../actions/copies/transfer.js';
import { presenceGuards } from '../../actions/mark.js';
import { removalStep } from '../../actions/prune.js';
import { unmirrorSteps } from '../../actions/safety-copy.js';
import { MEMORY_SLOT, retiredPathOf, transcriptSlot } from '../../inventory/claude/slots.js';
import { sumBy } from '../../model/collections.js';
import { Refusal } from '../../model/errors.js';
import { type FileInfo, containsAll, isSameInode, treeBytes } from '../../model/files.js';
import { type Profile, profileNamed } from '../../model/inventory.js';
import { type Action, type Notice, refOf, type Work } from '../../model/plan.js';
import { type Item, mainCopy, type Session } from '../../model/session.js';
import type { Step } from '../../model/step.js';
import { count } from '../../model/units.js';
import { obstacleTo } from '../../rules/holds.js';
import type { PlanInput } from '../../rules/world.js';

export interface HandoffRequest {
  session: Session;
  target: Profile;
  mode: 'move' | 'copy';
  /** Replace a target transcript that has work of its own. */
  force: boolean;
  memory: 'leave' | 'merge' | 'replace';
}

export interface Handoff extends Work {
  request: HandoffRequest;
  transcript: 'copied' | 'updated' | 'identical' | 'replaced';
  /** The target's turns before. */
  targetTurns: number | undefined;
  sideFiles: { copied: number; kept: number };
  memory: MemoryChange[];
}

const REASON = 'handed off by hand';
const TRANSCRIPT_FATES = { new: 'copied', newer: 'updated', held: 'identical' } as const;

export function planHandoff(request: HandoffRequest, input: PlanInput): Handoff {
  const { session, target, mode } = request;
  const { inventory } = input;
  const files = ownFiles(session, inventory.probes).filter(({ item }) => item.role !== 'retired');
  const namesakes = inventory.sessions.filter(({ id }) => id === session.id);
  const transfer = transferOf(session, files, target, namesakes, inventory);
  const transcript = fateOfTranscript(transfer, request, input);
  refuseUnsafe(transfer, request, transcript);

  const copy = copyAction(transfer, transcript === 'replaced', input);
  const copies = copy.steps.length > 0 ? [copy] : [];
  const memory = planMemory(request, input);
  const retire = mode === 'move' ? [{ ...retireAction(transfer, input), needs: copies }] : [];
  const side = transfer.arrivals.slice(1);
  return {
    actions: [...copies, ...memory.actions.map((action) => ({ ...action, needs: copies })), ...retire],
    notices: lostNameNotices(transfer, transcript),
    request,
    transcript,
    targetTurns: transfer.existing?.turns,
    sideFiles: { copied: side.filter(isWanted).length, kept: side.filter(({ fate }) => fate === 'diverged').length },
    memory: memory.changes,
  };
}

function lostNameNotices({ source, target, existing }: Transfer, transcript: Handoff['transcript']): Notice[] {
  if (source.named || !existing?.named || transcript === 'identical') return [];
  const message = `Only the copy that was in ${target.name} had a name. If a rule retains by name, use /rename again.`;
  return [{ kind: 'diverged', session: source.id, profile: target.name, message }];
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
      `the vault holds work of this session in ${target.name}. First run: sessionctl restore ${session.id} --profile ${target.name}`,
    );
  }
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
      `only the vault holds all of this session. Pass --copy, or first run: sessionctl restore ${session.id}`,
    );
  }
  if (session.running && (transcript === 'updated' || transcript === 'replaced')) {
    throw new Refusal(`a running client has the session open, perhaps in ${target.name}. Quit it first.`);
  }
  if (isThroughLink(transfer))
    throw new Refusal(`a folder that the session needs in ${target.name} is a symbolic link`);
}

function copyAction(transfer: Transfer, replaces: boolean, input: PlanInput): Action {
  const { source, target, existing, folder } = transfer;
  const { inventory, now } = input;
  const [first, ...side] = transfer.arrivals;
  const displaced = replaces ? first?.existing : undefined;
  const arrivals: Arrival[] =
    displaced && first ? [{ ...first, existing: undefined, fate: 'new' }, ...side] : transfer.arrivals;
  const files = arrivals.filter(isWanted).map(({ file }) => file);
  const retiredPath = retiredPathOf(target.store.locate(transcriptSlot(source.id), folder));
  const makeRoom = displaced
    ? [...(existing ? unmirrorSteps(existing, inventory) : []), ...retireSteps(displaced, retiredPath, input)]
    : [];
  const changesTranscript = first?.existing !== undefined && (replaces || first.fate !== 'held');
  // What is there already is as much at risk as what arrives.
  const kept = arrivals.flatMap((arrival) => (isWanted(arrival) ? [] : (arrival.existing ?? [])));
  const touches = expiresSoon([...files, ...kept], daysInForce(target.cleanup), now)
    ? touchSteps(itemPathsOf(transfer))
    : [];
  return {
    type: 'handoff',
    rule: null,
    reason: REASON,
    session: refOf(source),
    profile: source.profile,
    to: target.name,
    bytes: sumBy(files, (file) => file.size),
    effect: 'copied',
    steps: [...makeRoom, ...copySteps(arrivals, inventory.probes, false), ...touches],
    guards: [
      ...presenceGuards(target.marker),
      ...(changesTranscript ? [{ check: 'idle' as const, ids: [source.id] }] : []),
    ],
    needs: [],
  };
}

/** An earlier `.bak` may be the only copy of something, so it goes to the trash. */
function retireSteps(transcript: FileInfo, retiredPath: string, { inventory }: PlanInput): Step[] {
  const earlier = inventory.probes.treeAt(retiredPath);
  const move: Step = {
    op: 'move',
    from: transcript.path,
    to: retiredPath,
    stamp: plannedStamp({ files: [transcript] }),
  };
  return earlier ? [removalStep(earlier, false), move] : [move];
}

function retireAction({ source, target, arrivals }: Transfer, input: PlanInput): Action {
  const { inventory } = input;
  const { transcript, items } = mainCopy(source);
  const staying = new StayingSessions(inventory.sessions.filter((session) => session !== source));
  // The very same file in both profiles is what a linked folder gives: taking it from one would take it from both.
  const lacksOwnCopy = ({ fate, file, existing }: Arrival): boolean =>
    fate === 'diverged' || (existing !== undefined && isSameInode(file, existing));
  const uncopied = new Set(arrivals.slice(1).flatMap((arrival) => (lacksOwnCopy(arrival) ? arrival.item.slot : [])));
  const stays = (item: Item): boolean =>
    uncopied.has(item.slot) || staying.share(item, source) || item.files.some((file) => staying.borrows(file));
  const going = items.filter((item) => (item.role === 'side' || item.role === 'keyed') && !stays(item));
  const verified = arrivals.filter(({ item }) => !uncopied.has(item.slot));
  return {
    type: 'retire',
    rule: null,
    reason: REASON,
    session: refOf(source),
    profile: source.profile,
    to: target.name,
    bytes: sumBy(going, treeBytes),
    effect: 'trashed',
    steps: [
      ...retireSteps(transcript, retiredPathOf(transcript.path), input),
      ...[...going, ...(source.inVault?.items ?? [])].map((item) => removalStep(item, false)),
    ],
    guards: [
      { check: 'idle', ids: [source.id] },
      ...verified.map(({ to, file }) => ({ check: 'holds' as const, holder: to, of: file.path })),
    ],
    needs: [],
  };
}

function planMemory(
  { session, target, memory }: HandoffRequest,
  { inventory }: PlanInput,
): { actions: Action[]; changes: MemoryChange[] } {
  if (memory === 'leave') return { actions: [], changes: [] };
  const folder = inventory.probes.memoryFolderOf(session);
  const from = profileNamed(inventory, session.profile).store.locate(MEMORY_SLOT, folder);
  const to = target.store.locate(MEMORY_SLOT, folder);
  const merger = new MemoryMerger(inventory.probes);
  const { steps, changes, bytes } = merger.merge(from, to, session.profile, memory === 'replace');
  const action: Action = {
    type: 'memory',
    rule: null,
    reason: REASON,
    profile: session.profile,
    to: target.name,
    bytes,
    effect: 'copied',
    steps,
    guards: presenceGuards(target.marker),
    needs: [],
  };
  return { actions: steps.length > 0 ? [action] : [], changes };
}
