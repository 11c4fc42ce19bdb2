import { compareText } from '../model/collections.js';
import { UserError } from '../model/errors.js';
import type { Location } from '../model/policy.js';
import { count } from '../model/units.js';

export interface PolicyProblem extends Location {
  message: string;
  /** The offending line. */
  source?: string;
}

export class PolicyError extends UserError {
  readonly problems: PolicyProblem[];

  constructor(problems: readonly PolicyProblem[]) {
    // A fault inside a YAML anchor is found once for each use of it.
    const distinct = [
      ...new Map(problems.map((it) => [`${it.file}:${it.line}:${it.column}:${it.message}`, it])).values(),
    ];
    super(`the policy has ${count(distinct.length, 'error')}`);
    this.problems = distinct.sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column);
  }
}
