import { CHECKS } from '../../doctor/checks/index.js';
import { CHECK_IDS, checksToRun, examine } from '../../doctor/examine.js';
import { UserError } from '../../model/errors.js';
import { type Diagnosis, type Level, reaches } from '../../model/finding.js';
import type { CheckId } from '../../model/policy-file.js';
import { plan } from '../../planner/plan.js';
import { suggest } from '../../policy/suggest.js';
import { runsNewestFirst } from '../../state/audit-reader.js';
import { interruptedRun } from '../changing/change.js';
import type { Context } from '../context.js';
import { timekeepingOf } from '../unattended/due-times.js';
import { type Survey, survey } from '../survey.js';

export interface DoctorOptions {
  only?: readonly string[];
  failOn?: Level | 'never';
}

/** `surveyed` saves a scan for a caller that has made one. */
export async function diagnose(
  context: Context,
  { only, failOn = context.policy.doctor.failOn }: DoctorOptions = {},
  surveyed?: Survey,
): Promise<Diagnosis> {
  const ids = checksToRun(context.policy, only?.map(toCheckId));
  const input = ids.includes('secrets')
    ? await survey(context, { secrets: true, everyAgent: true })
    : (surveyed ?? (await survey(context, { everyAgent: true })));
  const { policy, inventory, now } = input;
  const { places, progress } = context;
  const history = {
    timekeeping: timekeepingOf(context, now),
    interruptedRun: interruptedRun(context),
    hasActed: actorsIn(places.stateDir),
  };
  const findings = await examine(
    { ...input, ...history, places, progress, plan: plan(policy, inventory, now) },
    ids,
    only !== undefined,
  );
  inventory.saveCache();
  const hasStore = inventory.sessions.length > 0 || inventory.profiles.some(({ exists }) => exists);
  const isSkipped = (id: CheckId): boolean =>
    !hasStore && !CHECKS[id].needsNoStore && !findings.some(({ check }) => check === id);
  return {
    time: now,
    host: places.host,
    policyFile: policy.file,
    checks: ids.map((id) => ({ id, summary: CHECKS[id].summary, isSkipped: isSkipped(id) })),
    findings,
    failOn,
    passed: !findings.some(({ level }) => reaches(level, failOn)),
  };
}

/** Reads the audit log no further back than the questions need. */
function actorsIn(stateDir: string): (rule: string) => boolean {
  const runs = runsNewestFirst(stateDir);
  const seen = new Set<string | null>();
  return (rule) => {
    while (!seen.has(rule)) {
      const next = runs.next();
      if (next.done) return false;
      for (const action of next.value.actions) if (action.result?.outcome === 'done') seen.add(action.rule);
    }
    return true;
  };
}

function toCheckId(word: string): CheckId {
  const id = CHECK_IDS.find((known) => known === word.trim().toLowerCase());
  if (!id) throw new UserError(`there is no check "${word}": ${suggest(word, CHECK_IDS)}`);
  return id;
}
