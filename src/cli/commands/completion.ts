import { Argument, type Command, Option } from 'commander';
import { profileNames } from '../../engine/commands/completion.js';
import { UserError } from '../../model/errors.js';
import { type Candidates, type CommandShape, COMPLETION_SCRIPTS, type Shell } from '../../report/completion.js';
import type { Cli } from '../cli.js';

export const examples = [
  'completion bash > ~/.local/share/bash-completion/completions/sessionctl',
  'completion zsh > ~/.zfunc/_sessionctl',
  'completion fish > ~/.config/fish/completions/sessionctl.fish',
];

const SHELLS = Object.keys(COMPLETION_SCRIPTS);
const PROFILE_FLAGS: ReadonlySet<string | undefined> = new Set(['--profile', '--source']);
const PATH_VALUE = /^(?:file|folder|dir|path|old|new)$/;

export function define(command: Command, cli: Cli): void {
  command
    .usage('<shell>')
    .addArgument(new Argument('[shell]', 'the shell').choices(SHELLS))
    .addOption(new Option('--profiles', 'list the names of the profiles, for the scripts').hideHelp())
    .action((shell: Shell | undefined, { profiles }: { profiles?: boolean }) => {
      const program = command.parent ?? command;
      if (profiles) cli.terminal.print(profileNames(cli.context()));
      else if (shell) cli.terminal.print(COMPLETION_SCRIPTS[shell](program.commands.map(shapeOf)));
      else throw new UserError(`name a shell: ${SHELLS.join(', ')}`);
    });
}

function shapeOf(command: Command): CommandShape {
  const options = [command, ...command.commands].flatMap((it) => it.options).filter(({ hidden }) => !hidden);
  return {
    name: command.name(),
    summary: command.summary(),
    operand: operandOf(command),
    flags: [...new Map(options.map((option) => [option.long, option])).values()].map((option) => ({
      long: option.long ?? '',
      short: option.short,
      description: option.description,
      value: option.required ? valueOf(option) : undefined,
    })),
  };
}

function operandOf({ commands, registeredArguments: [first] }: Command): Candidates {
  if (!first) return commands.map((it) => it.name());
  if (first.name() === 'target') return 'profiles';
  return first.argChoices ?? (PATH_VALUE.test(first.name()) ? 'files' : []);
}

function valueOf({ long, flags, argChoices }: Option): Candidates {
  if (PROFILE_FLAGS.has(long)) return 'profiles';
  return argChoices ?? (PATH_VALUE.test(/<(\w+)/.exec(flags)?.[1] ?? '') ? 'files' : []);
}
