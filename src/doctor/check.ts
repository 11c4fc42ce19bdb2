import type { Scan } from '../inventory/scan.js';
import type { Finding, Level, WordedFinding } from '../model/finding.js';
import type { Places } from '../model/places.js';
import type { Notice, Plan } from '../model/plan.js';
import type { CheckOptions, Rule } from '../model/policy.js';
import { idOf, type Session } from '../model/session.js';
import type { SavedState } from '../model/stored/saved-state.js';
import type { Timekeeping } from '../model/stored/last-run.js';
import type { Progress } from '../model/stored/saved-state.js';
import { someIds } from '../model/wording/lists.js';
import { shellLine, text, type Text } from '../model/wording/text.js';
import type { PlanInput } from '../rules/world.js';

/** What a check may look at. It changes nothing. */
export interface Examination extends PlanInput {
  inventory: Scan;
  places: Places;
  /** What `apply` would do now. */
  plan: Plan;
  timekeeping: Timekeeping;
  /** The number of a run that was cut short. */
  interruptedRun: string | undefined;
  /** Whether the audit log has an action of that rule. */
  hasActed: (rule: string) => boolean;
  saved: Pick<SavedState, 'ledger'>;
  progress?: Progress;
}

/** A finding without its check's id. It has the check's level unless it says otherwise. */
export type Observation = Omit<Finding, 'check' | 'level' | 'message' | 'fix'> &
  WordedFinding['words'] & { level?: Level };

export interface Thoroughness {
  /** `--only` names the check, so it reads all packs, however long that takes. */
  isNamed: boolean;
}

export interface Check {
  /** What it looks for, in one line. */
  summary: string;
  level: Level;
  /** It runs only when the policy or `--only` names it. */
  optIn?: true;
  /** It means something on a machine where no client has run, such as in CI. */
  needsNoStore?: true;
  run(
    examination: Examination,
    options: CheckOptions & Thoroughness,
  ): Observation | Observation[] | Promise<Observation[]>;
}

/** For what `apply` says too, in the same words. */
export function observationOf({ statement, advice = '', session }: Notice): Observation {
  return { message: statement, fix: advice, ...(session !== undefined && { sessions: [session] }) };
}

/** A fix that another program carries out. */
export function toRun(line: string): Text {
  return text`Run: ${shellLine(line)}`;
}

export function at({ at: { file, line } }: Pick<Rule, 'at'>): Pick<Finding, 'file' | 'line'> {
  return { file, line };
}

export function idsOf(sessions: readonly Session[]): string[] {
  return [...new Set(sessions.map(({ id }) => id))];
}

/** The first few ids, for the middle of a sentence. */
export function someOf(sessions: readonly Session[]): string {
  return `(${someIds(sessions.map(idOf))})`;
}
