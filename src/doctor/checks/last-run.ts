import { EXIT } from '../../model/errors.js';
import { formatDay } from '../../model/units.js';
import { quoted, startedBy, text } from '../../model/wording/text.js';
import type { Check } from '../check.js';

export const lastRun: Check = {
  summary: 'The last `apply` failed, or was stopped for safety',
  level: 'error',
  needsNoStore: true,
  run({ timekeeping: { lastRun: last } }) {
    if (!last || last.exitCode === EXIT.done) return [];
    return {
      message: `The run of ${formatDay(last.time)} ended with exit code ${last.exitCode}${last.problem === undefined ? '.' : `: ${last.problem}`}`,
      fix: startedBy(
        last.program,
        text`See ${quoted('apply', '--dry-run')} and ${quoted('log')}, mend the cause, and run ${quoted('apply')}.`,
      ),
    };
  },
};
