// What `apply --if-due` and the daemon print, write and raise.
import type { Context } from '../engine/context.js';
import type { Trigger } from '../engine/changing/run-log.js';
import { runTick, type Tick } from '../engine/unattended/tick.js';
import { spell } from '../model/wording/text.js';
import { failureText } from '../report/failure.js';
import { nightReport } from '../report/night.js';
import { applyOutput, planReport } from '../report/plan.js';
import { notify } from '../schedule/notify.js';
import { type Cli, stopSignal } from './cli.js';
import type { OutputFlags } from './options.js';
import { showError } from './show-error.js';

export function tickOf(cli: Cli, trigger: Trigger, { json, verbose }: OutputFlags): Tick {
  const { places, policyFile, terminal } = cli;
  return {
    places,
    policyFile,
    trigger,
    signal: stopSignal(),
    writeReport: (context) => writeReport(context, cli),
    showRun(changed, policy) {
      if (json) terminal.printJson(applyOutput(changed, { policy }));
      else
        terminal.print(
          verbose
            ? planReport(changed, { policy, verbose }, terminal.style)
            : nightReport(changed, policy, terminal.style),
        );
      for (const { kind, statement } of changed.work.notices)
        if (kind === 'orphaned') notify(spell(statement), places.os, cli.env);
    },
    showError: (error) => showError(error, terminal),
    raise: (failure) => notify(spell(failureText(failure)), places.os, cli.env),
  };
}

export async function applyIfDue(cli: Cli, flags: OutputFlags): Promise<void> {
  cli.exitCode = await runTick(tickOf(cli, 'timer', flags));
}

async function writeReport(context: Context, cli: Cli): Promise<void> {
  const { report } = context.policy.doctor;
  if (!report) return;
  const [{ diagnose }, { emitDiagnosis }] = await Promise.all([
    import('../engine/commands/doctor.js'),
    import('./doctor-report.js'),
  ]);
  emitDiagnosis(await diagnose(context), report.format, report.output, cli);
}
