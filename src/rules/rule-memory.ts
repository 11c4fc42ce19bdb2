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
  return rulings.flatMap((ruling) =>
    handoffsOf(ruling).flatMap(({ rule, session }): Action[] => {
      if (!rule.memory || (only ?? rule.name) !== rule.name || ruling.setbacks.some((it) => it.rule === rule.name))
        return [];
      const target = profileNamed(inventory, primaryOf(inventory, rule.to));
      const folder = inventory.probes.memoryFolderOf(session);
      const [from, to] = [profileNamed(inventory, session.profile), target].map(({ store }) =>
        store.locate(MEMORY_SLOT, folder),
      ) as [string, string];
      if (seen.has(`${from}\0${to}`)) return [];
      seen.add(`${from}\0${to}`);
      const { steps, bytes } = merger.merge(from, to, session.profile);
      if (steps.length === 0) return [];
      const reason = `the memory of ${session.project ?? folder}`;
      return [
        {
          type: 'memory',
          rule: rule.name,
          reason,
          profile: session.profile,
          to: target.name,
          bytes,
          effect: 'copied',
          steps,
          guards: [],
          needs: [],
        },
      ];
    }),
  );
}
