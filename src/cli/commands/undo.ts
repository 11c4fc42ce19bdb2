import type { Command } from 'commander';
import { undo } from '../../engine/commands/undo.js';
import { undoLines } from '../../report/undo.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { type ChangeFlags, dryRunOption, jsonOption } from '../options.js';

export const examples = ['undo --dry-run', 'undo', 'undo 12'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[run]', 'its number in "sessionctl log"; else the last run that did more than routine work')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (id: string | undefined, { dryRun, json }: ChangeFlags) => {
      const changed = await undo(cli.stoppable(), { run: id, dryRun });
      finish(cli, changed, { json, lines: undoLines(changed, cli.terminal.style) });
    });
}
