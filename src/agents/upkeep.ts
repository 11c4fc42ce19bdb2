// The list of agents' upkeep: the parts of a plan that only some agents need. Like the planner, it touches no disk.
import type { Terms } from '../actions/new-action.js';
import type { Relocation, Route } from '../actions/relink.js';
import type { Takeover } from '../actions/takeover-sweep.js';
import type { AgentName } from '../model/agents.js';
import type { HandoffRequest, MemoryChange } from '../model/command-results.js';
import type { Tree } from '../model/files.js';
import type { Inventory, Probes, Profile } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import type { SweepRule } from '../model/policy.js';
import type { Step } from '../model/step.js';
import type { Outcome, Ruling } from '../rules/ruling.js';
import type { PlanInput } from '../rules/world.js';
import * as claude from './claude/upkeep/index.js';

/** `only` is the one rule that is being run. */
export interface Upkeep {
  /** Stops the agent's own cleanup where it would get ahead of the policy. */
  planTakeover?(input: PlanInput, outcome: Outcome, only?: string): Takeover;
  /** `earlier` are the plan's expiries and removals. */
  planHistorySweeps?(sweeps: readonly SweepRule[], earlier: readonly Draft[], input: PlanInput): Draft[];
  planMemoryMerges?(rulings: readonly Ruling[], input: PlanInput, only?: string): Draft[];
  handOffMemory?(
    request: HandoffRequest,
    terms: Partial<Terms>,
    inventory: Inventory,
  ): { action?: Draft; changes: MemoryChange[] };
  /** Adds those folders' files to the one at `path`, and replaces none. */
  importMemory?(
    sources: readonly Tree[],
    path: string,
    probes: Probes,
  ): { steps: Step[]; bytes: number; changes: MemoryChange[] };
  relinkMemory?(profile: Profile, relocations: readonly Relocation[], route: Route, inventory: Inventory): Draft[];
}

export const UPKEEP_BY_AGENT: Readonly<Partial<Record<AgentName, Upkeep>>> = { claude };

/** What each agent plans of one kind. */
export function planUpkeep<T>(plan: (upkeep: Upkeep) => T | T[] | undefined): T[] {
  return Object.values(UPKEEP_BY_AGENT).flatMap((upkeep) => plan(upkeep) ?? []);
}

export function planTakeover(input: PlanInput, outcome: Outcome, only?: string): Takeover {
  const takeovers = planUpkeep((upkeep) => upkeep.planTakeover?.(input, outcome, only));
  return {
    actions: takeovers.flatMap(({ actions }) => actions),
    outlooks: takeovers.flatMap(({ outlooks }) => outlooks),
    standIns: takeovers.flatMap(({ standIns }) => standIns),
  };
}
