import type { Command } from 'commander';
import { EXIT } from '../../model/errors.js';
import type { ValidateOutput } from '../../model/outputs/validate.js';
import { count } from '../../model/units.js';
import { PolicyError } from '../../policy/problems.js';
import { showPath } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { jsonOption } from '../options.js';

export const examples = ['validate', 'validate dotfiles/policies.yaml'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[file]', 'the policy, if not the usual one')
    .addOption(jsonOption())
    .action((named: string | undefined, { json }: { json?: boolean }) => {
      const { terminal } = cli;
      cli.namedPolicy = named ?? cli.namedPolicy;
      try {
        const { file = '', rules, tests } = cli.contextWithPolicy().policy;
        if (json) terminal.printJson({ valid: true, file, errors: [] } satisfies ValidateOutput);
        else
          terminal.print([
            `${showPath(file, terminal.style)} is valid: ${count(rules.length, 'rule')}, ${count(tests.length, 'test')}.`,
          ]);
      } catch (error) {
        if (!json || !(error instanceof PolicyError)) throw error;
        const errors = error.problems.map(({ file, line, column, message }) => ({ file, line, column, message }));
        terminal.printJson({
          valid: false,
          file: cli.policyFile ?? errors[0]?.file ?? '',
          errors,
        } satisfies ValidateOutput);
        cli.exitCode = EXIT.usage;
      }
    });
}
