import { primaryOf, profileNamed } from '../model/inventory.js';
import type { Action } from '../model/plan.js';
import { handoffsOf } from './judge.js';
import { MEMORY_SLOT, MemoryMerger } from './project-memory.js';
import type { Ruling } from './simulation.js';
import type { Setting } from './world.js';

/** For handoff rules with `memory: true`: one merge for each project whose sessions reached the target. */
export function planMemoryMerges(rulings: readonly Ruling[], { inventory }: Setting, only?: string): Action[] {
  const merger = new MemoryMerger(inventory.probes);
  const seen = new Set<string>();
  /** By the folder that they write to. Each builds on the ones before it. */
  const merges = new Map<string, Action[]>();
  for (const ruling of rulings) {
    for (const { rule, session } of handoffsOf(ruling)) {
      if (!rule.memory || (only ?? rule.name) !== rule.name || ruling.setbacks.some((it) => it.rule === rule.name))
        continue;
      const target = profileNamed(inventory, primaryOf(inventory, rule.to));
      const folder = inventory.probes.memoryFolderOf(session);
      const from = profileNamed(inventory, session.profile).store.locate(MEMORY_SLOT, folder);
      const to = target.store.locate(MEMORY_SLOT, folder);
      const route = `${from}\0${to}`;
      if (seen.has(route)) continue;
      seen.add(route);
      const { steps, bytes } = merger.merge(from, to, session.profile);
      if (steps.length === 0) continue;
      const earlier = merges.get(to) ?? [];
      const action: Action = {
        type: 'memory',
        rule: rule.name,
        reason: `the memory of ${session.project ?? folder}`,
        profile: session.profile,
        to: target.name,
        bytes,
        effect: 'copied',
        steps,
        guards: [],
        needs: [...earlier],
      };
      merges.set(to, [...earlier, action]);
    }
  }
  return [...merges.values()].flat();
}
