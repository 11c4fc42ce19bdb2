/** The command that the arguments ask for, known before any parser is loaded. */
export function commandNameIn(args: readonly string[]): string | undefined {
  return args.find((arg, at) => !arg.startsWith('-') && arg !== 'help' && args[at - 1] !== '--policy');
}
