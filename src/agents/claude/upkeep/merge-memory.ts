import { MEMORY_SLOT } from '../slots.js';
import type { HandoffRequest, MemoryChange } from '../../../model/command-results.js';
import { type Inventory, primaryOf, profileNamed } from '../../../model/inventory.js';
import type { Draft } from '../../../model/plan.js';
import type { Session } from '../../../model/session.js';
import { handoffsOf } from '../../../rules/judge.js';
import type { Ruling } from '../../../rules/ruling.js';
import type { PlanInput } from '../../../rules/world.js';
import { MemoryMerger } from './project-memory.js';
import { newAction, type Terms } from '../../../actions/new-action.js';

interface Route extends Terms {
  profile: string;
  to: string;
  /** The two memory folders. */
  source: string;
  target: string;
}

function memoryRouteOf(session: Session, to: string, inventory: Inventory): Route {
  const { profile, project } = session;
  const folder = inventory.probes.memoryFolderOf(session);
  const folderIn = (name: string): string => profileNamed(inventory, name).store.locate(MEMORY_SLOT, folder);
  const reason = `the memory of ${project ?? folder}`;
  return { rule: null, reason, profile, to, source: folderIn(profile), target: folderIn(to) };
}

/** There is no action when the target lacks nothing. */
function mergeMemory(
  { source, target, awaits = [], ...labels }: Route,
  merger: MemoryMerger,
  mode: 'merge' | 'replace',
): { action?: Draft; changes: MemoryChange[] } {
  const { steps, bytes, changes } = merger.merge(source, target, labels.profile, mode === 'replace');
  if (steps.length === 0) return { changes };
  // It is worked out from both folders as earlier merges leave them.
  const parts = { ...labels, bytes, steps, awaits: [...awaits, source, target] };
  return { action: newAction({ type: 'memory', effect: 'copied', ...parts }), changes };
}

/** For the typed command. */
export function handOffMemory(
  { session, target, memory }: HandoffRequest,
  terms: Partial<Terms>,
  inventory: Inventory,
): { action?: Draft; changes: MemoryChange[] } {
  if (memory === 'leave') return { changes: [] };
  const route = { ...memoryRouteOf(session, target.name, inventory), ...terms };
  return mergeMemory(route, new MemoryMerger(inventory.probes), memory);
}

/** For handoff rules with `memory: true`: a merge for each project whose sessions reached the target. */
export function planMemoryMerges(rulings: readonly Ruling[], { inventory }: PlanInput, only?: string): Draft[] {
  const merger = new MemoryMerger(inventory.probes);
  const routes = routesOf(rulings, inventory, only);
  const merges: Draft[] = [];
  const targets = new Set<string>();
  // One rule may merge A into B, and another B into C. No such chain is longer than there are profiles.
  for (let pass = 0, due = routes; pass <= inventory.profiles.length; pass++) {
    for (const route of due) {
      const { action } = mergeMemory(route, merger, 'merge');
      if (!action) continue;
      merges.push(action);
      targets.add(route.target);
    }
    due = routes.filter(({ source }) => targets.has(source));
  }
  return merges;
}

function routesOf(rulings: readonly Ruling[], inventory: Inventory, only: string | undefined): Route[] {
  const routes = new Map<string, Route>();
  for (const ruling of rulings) {
    for (const { rule, session } of handoffsOf(ruling)) {
      if (session.agent !== 'claude') continue;
      if (!rule.memory || (only ?? rule.name) !== rule.name || ruling.setbacks.some((it) => it.rule === rule.name))
        continue;
      const route = memoryRouteOf(session, primaryOf(inventory, rule.to), inventory);
      const key = `${route.source}\0${route.target}`;
      if (!routes.has(key)) routes.set(key, { ...route, rule: rule.name });
    }
  }
  return [...routes.values()];
}
