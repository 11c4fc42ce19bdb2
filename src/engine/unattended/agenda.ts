// What is due, and when. The timers, the daemon and `schedule status` all go by this.
import { UserError } from '../../model/errors.js';
import type { Policy } from '../../model/policy.js';
import { DAY } from '../../model/units.js';
import { readChore } from '../../state/chores.js';
import { readLastRun } from '../../state/last-run.js';
import { type Context, requirePolicyFile } from '../context.js';
import { dueTime } from './due-times.js';
import { isAnyBack } from './awaited-disks.js';

/** `Infinity` for what the policy does not schedule; `now` or earlier for what is due. */
export interface Agenda {
  applyAt: number;
  reportAt: number;
  waitingFor: string[];
}

/** Returns the policy's file. */
export function requireSchedule(policy: Policy): string {
  const file = requirePolicyFile(policy);
  if (policy.schedule ?? policy.doctor.report) return file;
  throw new UserError(`${file} has no schedule: add one, such as schedule: "30 3 * * *"`);
}

export function agendaOf(context: Context, now: number): Agenda {
  const { places, policy } = context;
  const reportAt = reportTime(context, now);
  if (!policy.schedule) return { applyAt: Infinity, reportAt, waitingFor: [] };
  const { attemptedAt, waitingFor = [] } = readLastRun(places.stateDir) ?? {};
  const scheduled = dueTime(policy.schedule, attemptedAt, now);
  return { applyAt: scheduled > now && isAnyBack(waitingFor, places) ? now : scheduled, reportAt, waitingFor };
}

function reportTime({ places, policy }: Context, now: number): number {
  if (!policy.doctor.report) return Infinity;
  const last = readChore(places.stateDir, 'report');
  const scheduled = dueTime(policy.doctor.report.schedule, last?.time, now);
  if (last?.problem === undefined) return scheduled;
  // A report removes nothing, so a failed one need not wait a week or a month for its next turn.
  return last.policy === policy.hash ? Math.min(scheduled, last.time + DAY) : now;
}
