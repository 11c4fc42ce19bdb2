// The library: load a policy, scan, plan and apply, as the command line does.
export { apply, type ApplyOptions } from './engine/apply.js';
export type { Change } from './engine/change.js';
export { type Context, policyAt } from './engine/context.js';
export { type Survey, survey } from './engine/survey.js';
export { Refusal, UserError } from './model/errors.js';
export type { Finding } from './model/finding.js';
export type { Inventory, Profile } from './model/inventory.js';
export { type Places, resolvePlaces } from './model/places.js';
export type { Action, Decision, Execution, Notice, Plan, Verdict } from './model/plan.js';
export type { PolicyFile } from './model/policy-file.js';
export type { Policy, Rule } from './model/policy.js';
export type { Session } from './model/session.js';
export { loadPolicy, parsePolicy } from './policy/load.js';
export { PolicyError, type PolicyProblem } from './policy/problems.js';
export { plan, type PlanOptions } from './planner/plan.js';
