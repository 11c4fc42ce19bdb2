import { NEVER_DAYS } from '../../actions/builtin-cleanup-dates.js';
import { AGENTS } from '../../agents/index.js';
import { profileNamed } from '../../model/inventory.js';
import type { CleanupOutlook } from '../../model/plan.js';
import { count, formatDay } from '../../model/units.js';
import { quoted, type Text, text } from '../../model/wording/text.js';
import { exposedTo } from '../../planner/exposed-sessions.js';
import type { Check, Examination } from '../check.js';
import { overrideFix } from './settings.js';

const BY_HAND = `set "cleanupPeriodDays": ${NEVER_DAYS}`;

const FIXES: Partial<Record<CleanupOutlook['status'], Text>> = {
  'takes-over': text`Run ${quoted('apply')}, which raises the period.`,
  cannot: `The file is read-only: ${BY_HAND} wherever it is made from.`,
  'opted-out': `Remove "builtinCleanup: leave" from the policy, or ${BY_HAND}.`,
};

function nextLoss(profile: string, days: number, { plan, inventory, now }: Examination): string {
  const times = exposedTo({ profile, days }, plan, inventory).map(({ time }) => time);
  const due = times.filter((time) => time < now).length;
  if (due > 0) return `, and will take ${count(due, 'session')} at its next start`;
  const first = times.reduce((a, b) => Math.min(a, b), Infinity);
  return first === Infinity ? '' : `, and will take the first on ${formatDay(first)}`;
}

export const builtinCleanup: Check = {
  summary: "Claude Code's own cleanup deletes sessions, or gets ahead of the policy",
  level: 'warn',
  run(examination) {
    const { plan, inventory, policy } = examination;
    return plan.cleanup.flatMap(({ profile, days, setBy, status, cause, atRisk }) => {
      const { agent, cleanup, exists, primary } = profileNamed(inventory, profile);
      if (days === null || days >= NEVER_DAYS || !exists) return [];
      const hasPolicy = policy.file !== undefined;
      // Whoever has written a policy that agrees with the period, or has raised it, knows about it.
      const mayNotKnow =
        !hasPolicy &&
        days <= (AGENTS[agent].cleanup?.defaultDays ?? 0) &&
        inventory.sessions.some((it) => it.profile === primary);
      if (cause === null && atRisk === 0 && !mayNotKnow) return [];
      const next = nextLoss(primary, days, examination);
      const message = `Claude Code deletes the sessions in ${profile} after ${count(days, 'day')}${next}${cause === null ? '' : `, although ${cause}`}.`;
      if (setBy) return { message, fix: `${setBy.file} sets that period. ${overrideFix(setBy)}`, file: setBy.file };
      return {
        level: status === 'opted-out' || (status === 'left' && hasPolicy) ? 'info' : undefined,
        message,
        fix:
          (hasPolicy ? FIXES[status] : undefined) ??
          (hasPolicy
            ? 'To keep some for longer, add a retain rule.'
            : text`To keep them, run ${quoted('init')} and ${quoted('apply')}, or ${BY_HAND}.`),
        file: cleanup.path,
      };
    });
  },
};
