import type { Check } from '../check.js';

export const interruptedRun: Check = {
  summary: 'A run was cut short, and no run has followed it',
  level: 'warn',
  run({ interruptedRun: run }) {
    const fix = 'Run "sessionctl apply". It first takes back what that run left unfinished.';
    return run === undefined ? [] : { message: `Run ${run} was cut short.`, fix };
  },
};
