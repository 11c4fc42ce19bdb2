import { quoted, text } from '../../model/wording/text.js';
import type { Check } from '../check.js';

export const interruptedRun: Check = {
  summary: 'A run was cut short, and no run has followed it',
  level: 'warn',
  needsNoStore: true,
  run({ interruptedRun: run }) {
    const fix = text`Run ${quoted('apply')}. It first takes back what that run left unfinished.`;
    return run === undefined ? [] : { message: `Run ${run} was cut short.`, fix };
  },
};
