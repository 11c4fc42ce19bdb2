import type { Command } from 'commander';
import { unpin } from '../../engine/commands/pin.js';
import { unpinLines } from '../../report/pin.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { type ChangeFlags, dryRunOption, jsonOption } from '../options.js';
import { SESSION_HELP } from './pin.js';

export const examples = ['unpin', 'unpin "Release plan"'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[session]', SESSION_HELP)
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (session: string | undefined, { json, dryRun }: ChangeFlags) => {
      const changed = await unpin(cli.stoppable(), { session, dir: cli.path('.'), dryRun });
      finish(cli, changed, { json, lines: unpinLines(changed, cli.terminal.style) });
    });
}
