import { type Command, Option } from 'commander';
import { EXIT } from '../../model/errors.js';
import type { SchedulePrintOutput } from '../../model/outputs/schedule-print.js';
import type { ScheduleUninstallOutput } from '../../model/outputs/schedule-uninstall.js';
import type { SchedulerName } from '../../model/timekeeping.js';
import { installLines, removedLines, statusLines } from '../../report/schedule.js';
import { clean } from '../../report/style.js';
import { hostOf } from '../../schedule/scheduler.js';
import { statusOf } from '../../schedule/status.js';
import { pickScheduler, SCHEDULERS, uninstallTimers } from '../../schedule/timers.js';
import { dismissFailures } from '../../state/chores.js';
import type { Cli } from '../cli.js';
import { installSchedule, jobOf } from '../install-schedule.js';
import { jsonOption } from '../options.js';

interface Flags {
  scheduler?: SchedulerName;
  json?: boolean;
}

type Action = (flags: Flags, cli: Cli) => Promise<void>;

export const examples = [
  'schedule install',
  'schedule status',
  'schedule print --scheduler cron',
  'schedule uninstall',
];

const schedulerOption = (): Option =>
  new Option('--scheduler <name>', 'this one, and not the one that fits the machine').choices(Object.keys(SCHEDULERS));

export function define(command: Command, cli: Cli): void {
  const subcommand = (name: string, description: string, action: Action): Command =>
    command
      .command(name)
      .description(description)
      .addOption(jsonOption())
      .action((flags: Flags) => action(flags, cli));
  subcommand('install', 'add the timer, or bring it up to date', install).addOption(schedulerOption());
  subcommand('uninstall', 'remove the timer', uninstall);
  subcommand('status', 'show the timer, the last run and the next ones', status);
  subcommand('print', 'print what install would write', print).addOption(schedulerOption());
}

function show({ terminal }: Cli, { json }: Flags, output: unknown, lines: readonly string[]): void {
  if (json) terminal.printJson(output);
  else terminal.print(lines);
}

async function install(flags: Flags, cli: Cli): Promise<void> {
  const output = await installSchedule(cli, flags.scheduler);
  show(cli, flags, output, installLines(output, cli.terminal.style));
}

async function uninstall(flags: Flags, cli: Cli): Promise<void> {
  const output: ScheduleUninstallOutput = { removed: uninstallTimers(await hostOf(cli)) };
  dismissFailures(cli.places.stateDir);
  show(cli, flags, output, output.removed.length > 0 ? removedLines(output.removed) : ['No timer is installed.']);
}

async function status(flags: Flags, cli: Cli): Promise<void> {
  const output = statusOf(await hostOf(cli), cli.policyFile, Date.now());
  show(cli, flags, output, statusLines(output, cli.terminal.style));
  cli.exitCode = output.healthy ? EXIT.done : EXIT.failed;
}

async function print(flags: Flags, cli: Cli): Promise<void> {
  const job = jobOf(cli, cli.context());
  const host = await hostOf(cli);
  // Printing needs no scheduler: it may be for an image that is being built.
  const scheduler = pickScheduler(flags.scheduler, host, SCHEDULERS.cron);
  const files = scheduler.render(job, host);
  // A single file gets no heading, so that it can be piped into place.
  const texts = files.map(({ path, text }) => (files.length > 1 ? `# ${clean(path ?? '')}\n${text}` : text));
  show(cli, flags, { scheduler: scheduler.name, files } satisfies SchedulePrintOutput, [texts.join('\n').trimEnd()]);
}
