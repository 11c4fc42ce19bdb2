import type { Command } from 'commander';
import { usageDirs } from '../../engine/commands/usage-dirs.js';
import { EXIT } from '../../model/errors.js';
import { showText } from '../../report/style.js';
import type { Cli } from '../cli.js';

export const examples = ['usage-dirs'];

export function define(command: Command, cli: Cli): void {
  command.addHelpText('after', '\nUse it as: CLAUDE_CONFIG_DIR="$(sessionctl usage-dirs)" ccusage').action(async () => {
    const { terminal } = cli;
    const { folders, offline, problems } = await usageDirs(cli.context());
    const warnings = [
      ...offline.map((store) => `Some usage may be missing: ${store}.`),
      ...problems.map((problem) => `The usage of a transcript is missing: ${problem}`),
    ];
    if (warnings.length > 0) terminal.warn(warnings.map((warning) => showText(warning, terminal.style)));
    terminal.print([folders.join(',')]);
    if (problems.length > 0) cli.exitCode = EXIT.failed;
  });
}
