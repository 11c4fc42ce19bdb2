import type { Command } from 'commander';
import { runPolicyTests } from '../../engine/policy-tests.js';
import { EXIT } from '../../model/errors.js';
import type { TestOutput } from '../../model/outputs/test.js';
import { clean, type Style } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { jsonOption } from '../options.js';

export const examples = ['test', 'test dotfiles/policies.yaml'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[file]', 'the policy, if not the usual one')
    .addOption(jsonOption())
    .action((named: string | undefined, { json }: { json?: boolean }) => {
      cli.namedPolicy = named ?? cli.namedPolicy;
      const results = runPolicyTests(cli.contextWithPolicy().policy);
      if (json) cli.terminal.printJson(results);
      else cli.terminal.print(resultLines(results, cli.terminal.style));
      cli.exitCode = results.failed > 0 ? EXIT.failed : EXIT.done;
    });
}

function resultLines({ tests, passed, failed }: TestOutput, { colors }: Style): string[] {
  if (tests.length === 0) return ['The policy is valid, and has no tests.'];
  const lines = tests.flatMap(({ name, file, line, failures }) => [
    `${failures.length === 0 ? colors.green('ok  ') : colors.red('FAIL')} ${clean(name)}`,
    ...failures.map((failure) => clean(`     ${file}:${line}: ${failure}`)),
  ]);
  return [...lines, `${passed} passed, ${failed} failed`];
}
