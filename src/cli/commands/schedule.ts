import { type Command, Option } from 'commander';
import { installSchedule, scheduleFiles, scheduleStatus, uninstallSchedule } from '../../engine/commands/schedule.js';
import { EXIT } from '../../model/errors.js';
import type { SchedulerName } from '../../model/stored/last-run.js';
import { installLines, statusLines, timerFileLines, uninstallLines } from '../../report/schedule.js';
import { SCHEDULERS } from '../../schedule/timers.js';
import type { Cli } from '../cli.js';
import { jsonOption, type OutputFlags } from '../options.js';

type Flags = OutputFlags & { scheduler?: SchedulerName };

export const examples = [
  'schedule install',
  'schedule status',
  'schedule print --scheduler cron',
  'schedule uninstall',
];

const schedulerOption = (): Option =>
  new Option('--scheduler <name>', 'this one, and not the one that fits the machine').choices(Object.keys(SCHEDULERS));

export function define(command: Command, cli: Cli): void {
  const { terminal, places, env } = cli;
  const subcommand = (name: string, description: string, action: (flags: Flags) => Promise<void>): Command =>
    command.command(name).description(description).addOption(jsonOption()).action(action);
  subcommand('install', 'add the timer, or bring it up to date', async (flags) => {
    terminal.show(flags, await installSchedule(cli.context(), env, flags.scheduler), installLines);
  }).addOption(schedulerOption());
  subcommand('uninstall', 'remove the timer', async (flags) => {
    terminal.show(flags, await uninstallSchedule(places, env), uninstallLines);
  });
  subcommand('status', 'show the timer, the last run and the next ones', async (flags) => {
    const status = await scheduleStatus(places, env, cli.policyFile);
    terminal.show(flags, status, statusLines);
    cli.exitCode = status.healthy ? EXIT.done : EXIT.failed;
  });
  subcommand('print', 'print what install would write', async (flags) => {
    terminal.show(flags, await scheduleFiles(cli.context(), env, flags.scheduler), timerFileLines);
  }).addOption(schedulerOption());
}
