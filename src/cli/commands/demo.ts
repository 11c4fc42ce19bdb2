import type { Command } from 'commander';
import { demo } from '../../engine/commands/demo.js';
import { demoLines } from '../../report/demo.js';
import { Cli } from '../cli.js';

export const examples = ['demo', 'demo /tmp/try-sessionctl'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[folder]', 'a new or empty folder for the home; else a temporary one')
    .action(async (typed?: string) => {
      const made = await demo(typed === undefined ? undefined : cli.path(typed));
      cli.terminal.print(demoLines(made, cli.terminal.style));
    });
}
