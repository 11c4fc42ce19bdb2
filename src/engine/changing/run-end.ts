// How a real `apply` ended, and the record of it that the schedule and the doctor go by.
import { attempt, errorMessage, EXIT, UserError } from '../../model/errors.js';
import type { Plan } from '../../model/plan.js';
import { exportRulesOf, profilesNamedBy } from '../../model/policy.js';
import type { RunEnd } from '../../model/stored/last-run.js';
import { count } from '../../model/units.js';
import { doubtsBehind, passingCommand } from '../../model/wording/prune-limit.js';
import { sentences, spell, text } from '../../model/wording/text.js';
import { PolicyError } from '../../policy/problems.js';
import { forgetChore } from '../../state/chores.js';
import { readLastRun, saveLastRun } from '../../state/last-run.js';
import { LockBusy } from '../../state/lock.js';
import type { Change } from './change.js';

/** A session that changed since the plan is skipped, which is no failure: the next run plans it again. */
export function endOf({ work, execution, survey }: Change<Plan>): RunEnd {
  if (execution?.stopped) return { exitCode: EXIT.failed, problem: 'a signal stopped the run' };
  // It comes first, since no later run repeats it.
  const damage = execution?.notices.find(({ kind }) => kind === 'damaged');
  if (damage)
    return { exitCode: EXIT.failed, problem: spell(sentences(damage.statement, damage.advice), survey.policy.program) };
  const failed = execution?.results.filter(({ outcome }) => outcome === 'failed' || outcome === 'interrupted') ?? [];
  if (failed[0]) {
    const problem = `${count(failed.length, 'action')} failed (${failed[0].action.type}: ${failed[0].detail ?? 'cut short'})`;
    return { exitCode: EXIT.failed, problem };
  }
  const [over] = work.overLimit;
  const refusal = work.notices.find(({ kind }) => kind === 'same-store' || kind === 'conflict');
  const stop =
    over &&
    text`the safety limit (${over.limit}) stopped ${count(work.blocked.length, 'prune')}: "${passingCommand(work)}" passes it.`;
  const words = stop
    ? sentences(stop, ...doubtsBehind(work.overLimit))
    : refusal && sentences(refusal.statement, refusal.advice);
  const problem = words && spell(words, survey.policy.program);
  return { exitCode: problem === undefined ? EXIT.done : EXIT.refused, problem };
}

export function endOfError(error: unknown, program?: string): RunEnd & { problem: string } {
  // A problem's message may quote the policy, and a policy may quote a title.
  const first = error instanceof PolicyError ? error.problems[0] : undefined;
  const message = error instanceof UserError ? spell(error.text, program) : errorMessage(error);
  return {
    exitCode: error instanceof UserError ? error.exitCode : EXIT.failed,
    problem: `${message.replace(/\n.*/s, '')}${first ? ` (${first.file}:${first.line})` : ''}`,
  };
}

/** Another process holds the lock, so this process's run never began. */
export function isBusy(error: unknown): boolean {
  return error instanceof LockBusy;
}

interface Manner {
  unattended: boolean;
  /** Whether it took on the whole policy, and not one rule or a saved plan. */
  whole: boolean;
  program: string | undefined;
}

/** `changed` is undefined when the run ended in an error. */
export function recordEnd(
  stateDir: string,
  end: RunEnd,
  { unattended, whole, program }: Manner,
  changed?: Change<Plan>,
): void {
  const time = Date.now();
  // Reading throws for the record of a newer sessionctl, which is then left as it is.
  attempt(() => {
    const before = readLastRun(stateDir);
    const schedule =
      whole && !changed?.execution?.stopped
        ? { attemptedAt: time, waitingFor: changed ? awaitedFolders(changed) : [] }
        : { attemptedAt: before?.attemptedAt ?? null, waitingFor: before?.waitingFor ?? [] };
    saveLastRun(stateDir, { time, ...end, unattended, program, ...schedule });
  });
  forgetChore(stateDir, 'policy');
}

function awaitedFolders({ work, survey: { policy, inventory } }: Change<Plan>): string[] {
  const isWaiting = (name: string): boolean =>
    work.notices.some(({ kind, rule }) => kind === 'waiting' && rule === name);
  const names = policy.rules.filter(({ name }) => isWaiting(name)).flatMap(profilesNamedBy);
  const offline = inventory.profiles.filter(
    ({ name, availability }) => availability === 'offline' && names.includes(name),
  );
  const exportFolders = exportRulesOf(policy)
    .filter(({ name, to }) => isWaiting(name) && inventory.exports?.folderAt(to).online === false)
    .map(({ to }) => to);
  return [
    ...offline.map(({ path }) => path),
    ...exportFolders,
    ...(inventory.vault.online || inventory.vault.marker.otherWriter !== undefined ? [] : [inventory.vault.root]),
  ];
}

export { standingFailures } from '../../state/chores.js';
