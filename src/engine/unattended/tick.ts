// One call from a timer, or one beat of the daemon: does what is due.
import { EXIT } from '../../model/errors.js';
import type { Places } from '../../model/places.js';
import type { Plan } from '../../model/plan.js';
import type { Policy } from '../../model/policy.js';
import type { Failure, RunEnd } from '../../model/stored/last-run.js';
import { DAY } from '../../model/units.js';
import { choreFile, forgetChore, readChore, saveChore } from '../../state/chores.js';
import { saveIdleNote, stampsOf } from '../../state/idle-note.js';
import { lastRunFiles } from '../../state/last-run.js';
import { apply } from '../commands/apply.js';
import type { Change } from '../changing/change.js';
import { type Context, policyAt, programAt } from '../context.js';
import { dueTime } from './due-times.js';
import { endOf, endOfError, isBusy } from '../changing/run-end.js';
import { appendToRunLog, logged, type Trigger } from '../changing/run-log.js';
import { type Agenda, agendaOf, requireSchedule } from './agenda.js';
import { idleKey, isSurelyIdle } from './idle.js';
import { policyInputs } from './policy-paths.js';

export interface Tick {
  places: Places;
  /** The one that was named by flag or variable. */
  policyFile: string | undefined;
  trigger: Trigger;
  signal: AbortSignal;
  writeReport: (context: Context) => Promise<void>;
  showRun: (changed: Change<Plan>, policy: Policy) => void;
  showError: (error: unknown) => void;
  /** Notifies the user of a failure. */
  raise: (failure: Failure) => void;
}

const programOf = ({ policyFile, places }: Tick): string => programAt(policyFile, places);

/** Returns the exit code. */
export async function runTick(tick: Tick): Promise<number> {
  const { places, policyFile, signal } = tick;
  if (await isSurelyIdle(policyFile, places)) return EXIT.done;
  // The stamps are taken before the policy is read, so that an edit during the run makes the idle note stale.
  const stamps = stampsOf(policyInputs(policyFile, places));
  const now = Date.now();
  let context: Context, agenda: Agenda;
  try {
    context = { places, policy: policyAt(policyFile, places), signal };
    requireSchedule(context.policy);
    agenda = agendaOf(context, now);
  } catch (error) {
    return cannotStart(error, tick);
  }
  forgetChore(places.stateDir, 'policy');
  if (!context.policy.doctor.report) forgetChore(places.stateDir, 'report');

  const applied = agenda.applyAt <= now ? await runApply(context, tick) : EXIT.done;
  if (applied === 'busy') return EXIT.refused;
  if (signal.aborted) return applied;
  const reported = agenda.reportAt <= now ? await runReport(context, tick) : EXIT.done;
  noteIdleTime(context, tick, stamps, { agenda, now });
  return applied || reported;
}

/** A policy that cannot be loaded gives no schedule, so the same problem is raised once a day. The missed run stays due. */
async function cannotStart(error: unknown, tick: Tick): Promise<number> {
  const { stateDir } = tick.places;
  const end = endOfError(error, programOf(tick));
  const time = Date.now();
  const last = readChore(stateDir, 'policy');
  if (last?.problem === end.problem && Math.abs(time - last.time) < DAY) return end.exitCode;
  saveChore(stateDir, 'policy', { time, policy: null, problem: end.problem, program: programOf(tick) });
  await appendToRunLog(stateDir, { message: 'policy', trigger: tick.trigger, ...end });
  tick.showError(error);
  return conclude('policy', end, tick);
}

async function runApply(context: Context, tick: Tick): Promise<number | 'busy'> {
  try {
    const changed = await logged(context.places.stateDir, tick.trigger, () =>
      apply(context, { dryRun: false, unattended: true }),
    );
    tick.showRun(changed, context.policy);
    return changed.execution?.stopped ? EXIT.failed : conclude('run', endOf(changed), tick);
  } catch (error) {
    tick.showError(error);
    return isBusy(error) ? 'busy' : conclude('run', endOfError(error, programOf(tick)), tick);
  }
}

async function runReport(context: Context, tick: Tick): Promise<number> {
  const { stateDir } = context.places;
  let end: RunEnd = { exitCode: EXIT.done, problem: undefined };
  try {
    await tick.writeReport(context);
  } catch (error) {
    tick.showError(error);
    end = endOfError(error, programOf(tick));
  }
  saveChore(stateDir, 'report', {
    time: Date.now(),
    policy: context.policy.hash,
    problem: end.problem,
    program: programOf(tick),
  });
  await appendToRunLog(stateDir, { message: 'report', trigger: tick.trigger, ...end });
  return conclude('report', end, tick);
}

function conclude(what: Failure['what'], { exitCode, problem }: RunEnd, tick: Tick): number {
  if (problem !== undefined) tick.raise({ what, time: Date.now(), problem, program: programOf(tick) });
  return exitCode;
}

function noteIdleTime(
  context: Context,
  { policyFile }: Tick,
  policyStamps: Record<string, string>,
  before: { agenda: Agenda; now: number },
): void {
  const { places, policy } = context;
  const { stateDir } = places;
  const stateStamps = stampsOf([
    ...lastRunFiles(stateDir),
    choreFile(stateDir, 'policy'),
    choreFile(stateDir, 'report'),
  ]);
  const now = Date.now();
  const after = agendaOf(context, now);
  const next = (what: 'applyAt' | 'reportAt', schedule: Policy['schedule']): number => {
    // When a try could not be recorded, only this note keeps it from being repeated on every tick.
    const isUnrecorded = before.agenda[what] <= before.now && after[what] <= now;
    return isUnrecorded && schedule ? dueTime(schedule, before.now, now) : after[what];
  };
  saveIdleNote(places.cacheDir, {
    key: idleKey(policyFile, places),
    from: now,
    until: Math.min(next('applyAt', policy.schedule), next('reportAt', policy.doctor.report?.schedule)),
    stamps: { ...policyStamps, ...stateStamps },
    waitingFor: after.waitingFor,
  });
}
