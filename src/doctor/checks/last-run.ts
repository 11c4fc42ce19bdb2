import { EXIT } from '../../model/errors.js';
import { formatDay } from '../../model/units.js';
import { programFor } from '../../model/wording/commands.js';
import type { Check } from '../check.js';

export const lastRun: Check = {
  summary: 'The last `apply` failed, or was stopped for safety',
  level: 'error',
  run({ timekeeping: { lastRun: last } }) {
    if (!last || last.exitCode === EXIT.done) return [];
    const program = programFor(last);
    return {
      message: `The run of ${formatDay(last.time)} ended with exit code ${last.exitCode}${last.problem === undefined ? '.' : `: ${last.problem}`}`,
      fix: `See "${program} apply --dry-run" and "${program} log", mend the cause, and run "${program} apply".`,
    };
  },
};
