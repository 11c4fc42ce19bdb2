import { Argument, type Command } from 'commander';
import { COMPLETION_SCRIPTS, type CommandShape, type Shell } from '../../report/completion.js';
import type { Cli } from '../cli.js';

export const examples = [
  'completion bash > ~/.local/share/bash-completion/completions/sessionctl',
  'completion zsh > ~/.zfunc/_sessionctl',
  'completion fish > ~/.config/fish/completions/sessionctl.fish',
];

export function define(command: Command, cli: Cli): void {
  command
    .addArgument(new Argument('<shell>', 'the shell').choices(Object.keys(COMPLETION_SCRIPTS)))
    .action((shell: Shell) => {
      const program = command.parent ?? command;
      cli.terminal.print(COMPLETION_SCRIPTS[shell](program.commands.map((each) => shapeOf(each, program))));
    });
}

function shapeOf(command: Command, program: Command): CommandShape {
  const options = [command, ...command.commands]
    .flatMap((it) => it.options)
    .concat(program.options.filter(({ required }) => required));
  return {
    name: command.name(),
    summary: command.summary(),
    words: [
      ...command.commands.map((it) => it.name()),
      ...command.registeredArguments.flatMap(({ argChoices }) => argChoices ?? []),
    ],
    flags: [...new Map(options.map((option) => [option.long, option])).values()].map(
      ({ long = '', short, description, required, argChoices }) => ({
        long,
        short,
        description,
        takesValue: required,
        choices: argChoices ?? [],
      }),
    ),
  };
}
