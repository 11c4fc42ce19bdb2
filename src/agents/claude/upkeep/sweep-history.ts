// `sweep` with `what: history`: the old prompts of sessions that are nowhere any more.
import { groupBy, sumBy } from '../../../model/collections.js';
import { primaryOf } from '../../../model/inventory.js';
import type { Draft } from '../../../model/plan.js';
import type { SweepRule } from '../../../model/policy.js';
import { count, formatDuration } from '../../../model/units.js';
import { isPartlyHidden, type PlanInput } from '../../../rules/world.js';
import { StayingSessions } from '../../../actions/copies/staying-sessions.js';
import { LeftoverEraser, newErasure } from '../../../actions/erase-leftovers.js';
import { idsSomewhere, pastesInUse, type Prompt, promptsIn } from '../../../actions/forget-prompts.js';
import { changesOf, newAction, removedBy } from '../../../actions/new-action.js';
import { isForGood } from '../../../actions/prune.js';

/** `earlier` are the plan's expiries and removals. */
export function planHistorySweeps(sweeps: readonly SweepRule[], earlier: readonly Draft[], input: PlanInput): Draft[] {
  const { inventory, now } = input;
  const rules = sweeps.filter(({ what }) => what.includes('history'));
  if (rules.length === 0 || isPartlyHidden(inventory) || !isForGood(true, input)) return [];
  const taken = removedBy(earlier);
  const somewhere = idsSomewhere(inventory, taken);
  const ruleFor = ({ id, time, history }: Prompt): SweepRule | undefined => {
    if (history.obstacle !== undefined || (id !== undefined && somewhere.has(id))) return undefined;
    const isIts = (name: string): boolean => primaryOf(inventory, name) === primaryOf(inventory, history.profile);
    return rules.find(({ olderThan, profile }) => now - time > olderThan && (profile?.some(isIts) ?? true));
  };
  const all = promptsIn(inventory);
  const claims = all.flatMap((prompt) => {
    const rule = ruleFor(prompt);
    return rule ? { rule, prompt } : [];
  });
  const forgotten = new Set(earlier.flatMap(({ steps }) => steps.flatMap((it) => (it.op === 'forget' ? it.ids : []))));
  const going = [...claims.map(({ prompt }) => prompt), ...all.filter(({ id }) => forgotten.has(id ?? ''))];
  const inUse = pastesInUse(all, going);
  const expiries = groupBy(
    earlier.filter(({ type }) => type === 'expire'),
    ({ session }) => session?.id,
  );
  const eraser = new LeftoverEraser(inventory, new StayingSessions(inventory.sessions), taken);
  return [...groupBy(claims, ({ rule, prompt }) => `${rule.name}\0${prompt.history.path}`).values()].map((group) => {
    const [{ rule, prompt }] = group;
    const prompts = group.map((claim) => claim.prompt);
    const ids = [...new Set(prompts.flatMap(({ id }) => id ?? []))];
    const erasure = newErasure();
    eraser.erasePrompts(erasure, prompts, inUse);
    return newAction({
      type: 'forget',
      rule: rule.name,
      reason: `${count(prompts.length, 'prompt')} of sessions that are gone, older than ${formatDuration(rule.olderThan)}`,
      profile: prompt.history.profile,
      bytes: sumBy(prompts, ({ bytes }) => bytes) + erasure.bytes,
      effect: 'freed',
      steps: erasure.steps,
      guards: (['sessionless', 'idle'] as const).map((check) => ({ check, ids })),
      awaits: changesOf(ids.flatMap((id) => expiries.get(id) ?? [])),
    });
  });
}
