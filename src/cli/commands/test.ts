import type { Command } from 'commander';
import { runPolicyTests } from '../../engine/commands/test.js';
import { EXIT } from '../../model/errors.js';
import { testLines } from '../../report/test.js';
import type { Cli } from '../cli.js';
import { jsonOption, type OutputFlags } from '../options.js';

export const examples = ['test', 'test dotfiles/policies.yaml'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[file]', 'the policy, if not the usual one')
    .addOption(jsonOption())
    .action((named: string | undefined, flags: OutputFlags) => {
      cli.namedPolicy = named ?? cli.namedPolicy;
      const results = runPolicyTests(cli.context().policy);
      cli.terminal.show(flags, results, testLines);
      cli.exitCode = results.failed > 0 ? EXIT.failed : EXIT.done;
    });
}
