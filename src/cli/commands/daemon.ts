import type { Command } from 'commander';
import { PolicyError } from '../../policy/problems.js';
import { showPath } from '../../report/style.js';
import { requireSchedule } from '../../schedule/agenda.js';
import { keepBeating } from '../../schedule/heartbeat.js';
import { runLogIn } from '../../schedule/run-log.js';
import { runTick } from '../../schedule/tick.js';
import { forgetChore } from '../../state/chores.js';
import type { Cli } from '../cli.js';
import { showError } from '../show-error.js';
import { tickOf } from '../unattended.js';

export const examples = ['daemon', 'daemon --verbose'];

export function define(command: Command, cli: Cli): void {
  command
    .option('-v, --verbose', 'report every run, and every session with its reason')
    .action((flags: { verbose?: boolean }) => run(flags, cli));
}

async function run(flags: { verbose?: boolean }, cli: Cli): Promise<void> {
  const { terminal, places } = cli;
  try {
    requireSchedule(cli.context().policy);
  } catch (error) {
    // A faulty policy may be mended while the daemon runs. The first beat reports it, even if an earlier tick has.
    if (!(error instanceof PolicyError)) throw error;
    forgetChore(places.stateDir, 'policy');
  }
  const tick = tickOf(cli, 'daemon', flags);
  const beat = async (): Promise<void> => {
    await runTick(tick).catch((error: unknown) => showError(error, terminal));
  };
  terminal.warn([
    `sessionctl: the daemon is running. Its runs are logged in ${showPath(runLogIn(places.stateDir), terminal.errorStyle)}`,
  ]);
  await keepBeating(beat, tick.signal);
  terminal.warn(['sessionctl: the daemon has stopped.']);
}
