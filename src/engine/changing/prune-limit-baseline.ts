// What the default prune limit compares a run with. Each policy file has its own, so a one-off policy displaces none.
import { createHash } from 'node:crypto';
import manifest from '../../../package.json' with { type: 'json' };
import { isLayoutInDoubt } from '../../inventory/unknown-layout.js';
import type { Plan } from '../../model/plan.js';
import type { Policy } from '../../model/policy.js';
import { editNote, type Ledger, notesIn } from '../../model/stored/ledger.js';
import type { Baseline } from '../../model/stored/prune-limit-baseline.js';
import { baselineAfter } from '../../planner/prune-limit-baseline.js';
import type { PlanInput } from '../../rules/world.js';

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);
/** Short, since each session's note repeats it. Two files that share one only make the limit count more. */
const keyOf = ({ file = '' }: Policy): string => digest(file).slice(0, 6);

/** The release and the rules, without where a rule stands in its file, so that an edit to a comment changes nothing. */
function judgeOf({ rules }: Policy): string {
  return digest(JSON.stringify([manifest.version, rules.map((rule) => ({ ...rule, at: undefined }))]));
}

function baselineIn(ledger: Ledger, policy: Policy): Baseline | undefined {
  const key = keyOf(policy);
  const run = ledger.baselines[key];
  if (run?.judge !== judgeOf(policy)) return undefined;
  const kept = new Map<string, Set<string>>();
  for (const { profile, id, note } of notesIn(ledger))
    if (note.keptBy?.includes(key)) kept.set(profile, (kept.get(profile) ?? new Set<string>()).add(id));
  return { time: run.time, kept };
}

export function loadBaseline(ledger: Ledger, { policy, inventory }: PlanInput): Baseline | undefined {
  const baseline = baselineIn(ledger, policy);
  return baseline && { ...baseline, isLayoutInDoubt: isLayoutInDoubt(inventory) };
}

export function noteBaseline(ledger: Ledger, plan: Plan, input: PlanInput): void {
  const key = keyOf(input.policy);
  const { time, kept } = baselineAfter(plan, baselineIn(ledger, input.policy), input);
  ledger.baselines[key] = { time, judge: judgeOf(input.policy) };
  for (const note of Object.values(ledger.notes)) {
    const others = note.keptBy?.filter((it) => it !== key);
    note.keptBy = others?.length ? others : undefined;
  }
  for (const [profile, ids] of kept) for (const id of ids) (editNote(ledger, { profile, id }).keptBy ??= []).push(key);
}
