import type { Command } from 'commander';
import { explain } from '../../engine/commands/explain.js';
import { explanationLines } from '../../report/explain.js';
import type { Cli } from '../cli.js';
import { jsonOption, type OutputFlags } from '../options.js';

export const examples = ['explain 3f2a9c1b', 'explain "Release plan"', 'explain ~/code/shop'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[subject]', "a session's id, the start of one, its name, or a project's folder", '.')
    .addOption(jsonOption())
    .action(async (typed: string, flags: OutputFlags) => {
      const word = /^(?:\.\.?|~)(?:\/|$)|^\//.test(typed) ? undefined : typed;
      const context = cli.context();
      const explained = await explain(context, { word, path: cli.path(typed) });
      cli.terminal.show(flags, explained, (_, style) => explanationLines(explained, context.policy, style));
    });
}
