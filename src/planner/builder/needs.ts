// An action needs each earlier one that changes a path which it reads or changes. It also needs one that copies from
// a path which it moves or removes. A path stands for all that lies below it.
import { isWithin } from '../../model/paths.js';
import type { Draft } from '../../model/plan.js';
import type { Guard, Step } from '../../model/step.js';

/** A `drop` only `changes` a path, since its twin keeps the bytes. */
type Way = 'reads' | 'copies' | 'changes' | 'removes';

interface Use {
  path: string;
  way: Way;
  /** The position of its draft. */
  by: number;
}

/** By a draft's position: the positions of those that it needs. */
export function needsByPath(drafts: readonly Draft[]): Map<number, Set<number>> {
  const needs = new Map<number, Set<number>>();
  const link = (earlier: Use, later: Use): void => {
    if (conflicts(earlier.way, later.way)) needs.set(later.by, (needs.get(later.by) ?? new Set()).add(earlier.by));
  };
  const around: Use[] = [];
  for (const use of sortedUsesIn(drafts)) {
    while (!use.path.startsWith(around.at(-1)?.path ?? '')) around.pop();
    for (const other of around) {
      if (other.by === use.by || !isWithin(use.path, other.path)) continue;
      if (other.by < use.by) link(other, use);
      else link(use, other);
    }
    around.push(use);
  }
  return needs;
}

function conflicts(earlier: Way, later: Way): boolean {
  return earlier === 'changes' || earlier === 'removes' || (earlier === 'copies' && later === 'removes');
}

/** A path comes after the folders around it. There can be millions of uses, so they are kept in columns until then. */
function* sortedUsesIn(drafts: readonly Draft[]): Generator<Use> {
  const [paths, ways, users]: [string[], Way[], number[]] = [[], [], []];
  for (const [by, { steps, guards, awaits = [] }] of drafts.entries()) {
    const note = (way: Way, path: string): void => {
      paths.push(path);
      ways.push(way);
      users.push(by);
    };
    const packs = steps.some(({ op }) => op === 'pack');
    for (const step of steps) noteStep(step, note, packs ? steps : undefined);
    for (const path of [...guards.flatMap(comparedBy), ...awaits]) note('reads', path);
  }
  const order = paths.map((_, at) => at).sort((a, b) => ((paths[a] ?? '') < (paths[b] ?? '') ? -1 : 1));
  for (const at of order) yield { path: paths[at] ?? '', way: ways[at] ?? 'reads', by: users[at] ?? 0 };
}

/** `packing` has the steps of a draft that makes a pack. There can be very many such, so their needless uses are left out. */
function noteStep(step: Step, note: (way: Way, path: string) => void, packing?: readonly Step[]): void {
  switch (step.op) {
    case 'copy':
    case 'move':
      note(step.op === 'copy' ? 'copies' : 'removes', step.from);
      note('changes', step.to);
      break;
    case 'trash':
    case 'erase':
      note('removes', step.path);
      break;
    case 'drop':
      // After packing, the twin is in the draft's own pack.
      if (!packing) note('reads', step.twin);
      note('changes', step.path);
      break;
    case 'pack':
    case 'unpack':
      for (const { path } of step.trees)
        if (!packing?.some((other) => other.op === 'drop' && other.path === path)) note('reads', path);
      note('changes', step.path);
      break;
    case 'forget':
      // All of a run's edits of a history are made at once, so none depends on another.
      break;
    default:
      note('changes', step.path);
  }
}

function comparedBy(guard: Guard): string[] {
  return guard.check === 'holds' ? [guard.holder, guard.of] : [];
}
