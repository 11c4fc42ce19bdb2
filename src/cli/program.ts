import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { cleanLines } from '../report/style.js';
import type { Cli } from './cli.js';
import { JOBS } from './commands/index.js';

/** With `wanted` as `completion`, every command is defined in full. */
export async function createProgram(cli: Cli, wanted: string | undefined): Promise<Command> {
  const program = new Command('sessionctl')
    .description("A policy engine and janitor for Claude Code's local sessions.")
    .version(manifest.version)
    .option(
      '--policy <file>',
      'the policy to use, in place of $SESSIONCTL_POLICY or ~/.config/sessionctl/policies.yaml',
    )
    .on('option:policy', (file: string) => (cli.namedPolicy = file))
    .configureOutput({ outputError: (text, write) => write(cleanLines(text)) })
    .configureHelp({ showGlobalOptions: true })
    .addHelpText(
      'after',
      '\nStart with "sessionctl demo" or "sessionctl init". Each command has examples under --help.',
    )
    .exitOverride();
  const entries = Object.entries(JOBS).flatMap(([job, commands]) =>
    Object.entries(commands).map(([name, entry]) => ({ job, name, ...entry })),
  );
  for (const { job, name, summary, load } of entries) {
    const command = program
      .command(name)
      .helpGroup(`${job}:`)
      .summary(summary)
      .description(`${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`);
    if (name !== wanted && wanted !== 'completion') continue;
    const { define, examples } = await load();
    define(command, cli);
    command.addHelpText('after', ['', 'Examples:', ...examples.map((example) => `  sessionctl ${example}`)].join('\n'));
  }
  return program.commandsGroup('Other:').helpCommand('help [command]', 'show the help of a command');
}
