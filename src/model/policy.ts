// The policy as the engine uses it: durations in milliseconds, sizes in bytes, paths absolute, every list a list.
import { type AgentName, DEFAULT_AGENT } from './agents.js';
import type { Level } from './finding.js';
import type { OperatingSystem } from './places.js';
import type { Verdict } from './plan.js';
import type { CheckId, CheckLevel, Grouping, ReportFormat, Swept } from './policy-file.js';
import type { Origin } from './session.js';
import { DAY, HOUR } from './units.js';

export interface Location {
  file: string;
  line: number;
  column: number;
}

export interface Range {
  min?: number;
  max?: number;
}

export interface Conditions {
  project: string[];
  profile: string[];
  agent: AgentName[];
  id: string[];
  olderThan: number;
  newerThan: number;
  orphaned: boolean;
  missingFor: number;
  named: boolean;
  title: string[];
  branch: string[];
  turns: Range;
  size: Range;
  origin: Origin[];
  archived: boolean;
  backedUpIn: string[];
  containsSecret: boolean;
}

export type Selector = Partial<Conditions>;

/** The matchers that take a name, which can be misspelt. */
export const NAMING_MATCHERS = ['project', 'profile', 'id', 'title', 'branch'] as const;

/** How long a session has to wait before the selector can match it. */
export const waitOf = ({ olderThan = 0, missingFor = 0 }: Selector): number => Math.max(olderThan, missingFor);

export type PruneLimit = { share: number } | { count: number };

interface RuleBase {
  name: string;
  at: Location;
  when?: { host?: string[]; os?: OperatingSystem[] };
}

interface SessionRuleBase extends RuleBase {
  /** Alternatives. A rule without `match` has one, which is empty. */
  match: Selector[];
  except: Selector[];
}

export interface RetainRule extends SessionRuleBase {
  action: 'retain';
  last?: number;
  per: Grouping;
  archiveAfter?: number;
}

export interface HandoffRule extends SessionRuleBase {
  action: 'handoff';
  to: string;
  mode: 'copy' | 'move';
  memory: boolean;
}

export interface ExportRule extends SessionRuleBase {
  action: 'export';
  /** A folder. */
  to: string;
}

/** The rule takes only the matching sessions that are past these amounts, counted newest first. */
export interface Budget {
  maxSize?: number;
  maxCount?: number;
  per: Grouping;
}

export interface ArchiveRule extends SessionRuleBase, Budget {
  action: 'archive';
  compress: boolean;
}

export interface PruneRule extends SessionRuleBase, Budget {
  action: 'prune';
  permanent: boolean;
  maxPrune?: PruneLimit;
}

export interface SweepRule extends RuleBase {
  action: 'sweep';
  what: Swept[];
  olderThan: number;
  profile?: string[];
  permanent: boolean;
}

export type SessionRule = RetainRule | HandoffRule | ExportRule | ArchiveRule | PruneRule;
export type Rule = SessionRule | SweepRule;

export interface Safety {
  minIdle: number;
  trashFor: number;
  /** Whether the policy says so itself. Only then does it shorten the stay of what is in the trash already. */
  statesTrashFor?: boolean;
  maxPrune: PruneLimit;
  /** Whether the policy says so itself, which makes it a hard cap. */
  statesMaxPrune?: boolean;
  pruneEvery?: number;
}

export interface Schedule {
  cron: string;
  timezone: string | undefined;
  at: Location;
}

export interface CheckOptions {
  level?: CheckLevel;
  max?: number;
  min?: number;
}

export interface DoctorSettings {
  failOn: Level | 'never';
  checks: Partial<Record<CheckId, CheckOptions>>;
  report?: { schedule: Schedule; format: ReportFormat; output: string };
}

export interface Expected {
  verdict?: Verdict;
  rule?: string | null;
  copiedTo?: string[];
  exported?: boolean;
}

export interface TestSession {
  host: string | undefined;
  id: string | undefined;
  project: string | undefined;
  agent: AgentName;
  profile: string;
  age: number;
  orphaned: boolean;
  missingFor: number | undefined;
  named: boolean;
  title: string | undefined;
  branch: string | undefined;
  turns: number;
  size: number;
  origin: Origin;
  archived: boolean;
  backedUpIn: string[];
  containsSecret: boolean;
  live: boolean;
  expect: Expected | undefined;
}

export interface PolicyTest {
  name: string;
  at: Location;
  os: OperatingSystem;
  sessions: TestSession[];
}

export interface ProfileOptions {
  agent: AgentName;
  /** The one machine that writes to it. */
  host?: string;
}

export interface Policy {
  /** The main file; undefined for the defaults that stand in when there is no policy. */
  file: string | undefined;
  /** How a command has to start to use this policy, such as `sessionctl --policy FILE`. */
  program?: string;
  /** The SHA-256 of the main file and all that it includes. */
  hash: string | null;
  schedule: Schedule | undefined;
  /** Those whose sessions the rules apply to. */
  agents: readonly AgentName[];
  /** The declared profiles' paths, by name. */
  profiles: ReadonlyMap<string, string>;
  /** What else their declarations say. */
  profileOptions: ReadonlyMap<string, ProfileOptions>;
  /** In the policy for one machine: the profiles whose `host` names another. */
  otherHosts?: ReadonlySet<string>;
  vault: string | undefined;
  builtinCleanup: 'take-over' | 'leave';
  safety: Safety;
  rules: readonly Rule[];
  doctor: DoctorSettings;
  tests: readonly PolicyTest[];
}

export const NO_POLICY: Policy = {
  file: undefined,
  hash: null,
  schedule: undefined,
  agents: [DEFAULT_AGENT],
  profiles: new Map(),
  profileOptions: new Map(),
  vault: undefined,
  builtinCleanup: 'take-over',
  safety: { minIdle: HOUR, trashFor: 14 * DAY, maxPrune: { share: 0.5 } },
  rules: [],
  doctor: { failOn: 'error', checks: {} },
  tests: [],
};

export function isSessionRule(rule: Rule): rule is SessionRule {
  return rule.action !== 'sweep';
}

export function isRemoval(rule: Rule): boolean {
  return rule.action === 'prune' || rule.action === 'archive' || (rule.action === 'handoff' && rule.mode === 'move');
}

export function takesBudget(rule: Rule): rule is ArchiveRule | PruneRule {
  return rule.action === 'prune' || rule.action === 'archive';
}

export function isBudget(rule: Rule): boolean {
  return takesBudget(rule) && (rule.maxSize !== undefined || rule.maxCount !== undefined);
}

export function selectorsOf(rule: Rule): Selector[] {
  return isSessionRule(rule) ? [...rule.match, ...rule.except] : [];
}

export function handoffTargets(policy: Pick<Policy, 'rules'>): string[] {
  return policy.rules.flatMap((rule) => (rule.action === 'handoff' ? [rule.to] : []));
}

export function exportRulesOf({ rules }: Pick<Policy, 'rules'>): ExportRule[] {
  return rules.filter((rule) => rule.action === 'export');
}

export function profilesNamedBy(rule: Rule): string[] {
  if (rule.action === 'sweep') return rule.profile ?? [];
  const selected = selectorsOf(rule).flatMap(({ profile = [], backedUpIn = [] }) => [...profile, ...backedUpIn]);
  return rule.action === 'handoff' ? [rule.to, ...selected] : selected;
}
