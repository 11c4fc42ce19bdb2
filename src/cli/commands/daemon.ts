import type { Command } from 'commander';
import { daemon } from '../../engine/commands/daemon.js';
import { runLogIn } from '../../engine/changing/run-log.js';
import { showPath } from '../../report/style.js';
import type { Cli } from '../cli.js';
import type { OutputFlags } from '../options.js';
import { tickOf } from '../unattended.js';

export const examples = ['daemon', 'daemon --verbose'];

export function define(command: Command, cli: Cli): void {
  command
    .option('-v, --verbose', 'report every run, and every session with its reason')
    .action(async (flags: OutputFlags) => {
      const { terminal, places } = cli;
      const running = `sessionctl: the daemon is running. Its runs are logged in ${showPath(runLogIn(places.stateDir), terminal.errorStyle)}`;
      await daemon(tickOf(cli, 'daemon', flags), () => terminal.warn([running]));
      terminal.warn(['sessionctl: the daemon has stopped.']);
    });
}
