import { MEMORY_SLOT } from '../inventory/claude/slots.js';
import { type Inventory, primaryOf, profileNamed } from '../model/inventory.js';
import type { Action } from '../model/plan.js';
import type { Ruling } from '../planner/simulation.js';
import { handoffsOf } from '../rules/judge.js';
import type { PlanInput } from '../rules/world.js';
import { MemoryMerger } from './copies/project-memory.js';

interface Route extends Pick<Action, 'rule' | 'reason' | 'to'> {
  profile: string;
  source: string;
  target: string;
}

/** For handoff rules with `memory: true`: a merge for each project whose sessions reached the target. */
export function planMemoryMerges(rulings: readonly Ruling[], { inventory }: PlanInput, only?: string): Action[] {
  const merger = new MemoryMerger(inventory.probes);
  const routes = routesOf(rulings, inventory, only);
  const merges: Action[] = [];
  /** By the folder that they write to. Each builds on the ones before it. */
  const writers = new Map<string, Action[]>();
  // What one rule brings to a profile, another may take further. No chain is longer than there are profiles.
  for (let pass = 0, due = routes; pass <= inventory.profiles.length; pass++) {
    for (const { source, target, ...labels } of due) {
      const { steps, bytes } = merger.merge(source, target, labels.profile);
      if (steps.length === 0) continue;
      const earlier = writers.get(target) ?? [];
      const needs = [...earlier, ...(writers.get(source) ?? [])];
      const action: Action = { type: 'memory', ...labels, bytes, effect: 'copied', steps, guards: [], needs };
      merges.push(action);
      writers.set(target, [...earlier, action]);
    }
    due = routes.filter(({ source }) => writers.has(source));
  }
  return merges;
}

function routesOf(rulings: readonly Ruling[], inventory: Inventory, only: string | undefined): Route[] {
  const routes = new Map<string, Route>();
  for (const ruling of rulings) {
    for (const { rule, session } of handoffsOf(ruling)) {
      if (!rule.memory || (only ?? rule.name) !== rule.name || ruling.setbacks.some((it) => it.rule === rule.name))
        continue;
      const { profile, project } = session;
      const to = primaryOf(inventory, rule.to);
      const folder = inventory.probes.memoryFolderOf(session);
      const source = profileNamed(inventory, profile).store.locate(MEMORY_SLOT, folder);
      const target = profileNamed(inventory, to).store.locate(MEMORY_SLOT, folder);
      const key = `${source}\0${target}`;
      const reason = `the memory of ${project ?? folder}`;
      if (!routes.has(key)) routes.set(key, { rule: rule.name, reason, profile, to, source, target });
    }
  }
  return [...routes.values()];
}
