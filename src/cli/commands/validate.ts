import type { Command } from 'commander';
import { requirePolicyFile } from '../../engine/context.js';
import { validate } from '../../engine/commands/validate.js';
import { EXIT } from '../../model/errors.js';
import { count } from '../../model/units.js';
import { showPath } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { jsonOption, type OutputFlags } from '../options.js';

export const examples = ['validate', 'validate dotfiles/policies.yaml'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[file]', 'the policy, if not the usual one')
    .addOption(jsonOption())
    .action((named: string | undefined, { json }: OutputFlags) => {
      cli.namedPolicy = named ?? cli.namedPolicy;
      if (json) {
        const result = validate(cli.policyFile, cli.places);
        cli.terminal.printJson(result);
        cli.exitCode = result.valid ? EXIT.done : EXIT.usage;
      } else {
        // A faulty policy throws here, and is shown as for any other command.
        const { policy } = cli.context();
        const contents = `${count(policy.rules.length, 'rule')}, ${count(policy.tests.length, 'test')}`;
        cli.terminal.print([`${showPath(requirePolicyFile(policy), cli.terminal.style)} is valid: ${contents}.`]);
      }
    });
}
