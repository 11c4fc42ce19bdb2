import type { Command } from 'commander';
import { relink } from '../../engine/commands/relink.js';
import { relinkLines } from '../../report/relink.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { type ChangeFlags, dryRunOption, jsonOption } from '../options.js';

const WINDOWS_PATH = /^(?:[A-Za-z]:[\\/]|\\\\)/;

export const examples = ['relink ~/code/shop ~/work/shop --dry-run', 'relink ~/code/shop ~/work/shop'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<old>', 'where the project was')
    .argument('<new>', 'where it is now')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (typedOld: string, typedNew: string, { dryRun, json }: ChangeFlags) => {
      // A folder of another system is taken as it was recorded.
      const route = { from: WINDOWS_PATH.test(typedOld) ? typedOld : cli.path(typedOld), to: cli.path(typedNew) };
      const changed = await relink(cli.stoppable(), { ...route, dryRun });
      finish(cli, changed, { json, lines: relinkLines(changed, route, cli.terminal.style) });
    });
}
