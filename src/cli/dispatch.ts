import { type Command, CommanderError } from 'commander';
import { isRootInOthersHome, refuseOthersHome } from '../engine/changing/root-guard.js';
import { standingFailures } from '../engine/changing/run-end.js';
import { EXIT, UserError } from '../model/errors.js';
import { failureText } from '../report/failure.js';
import { showText } from '../report/style.js';
import { Cli } from './cli.js';
import { commandNameIn } from './command-name.js';
import { createProgram } from './program.js';
import { showError } from './show-error.js';

/** Runs the command that the arguments ask for, and returns its exit code. */
export async function dispatch(args: readonly string[]): Promise<number> {
  const cli = new Cli(process.env);
  try {
    const program = await createProgram(cli, commandNameIn(args));
    program.hook('preAction', (_, command) => {
      if (isRootInOthersHome(cli.places)) keepOutOfHome(command, cli);
      if (isRunByPerson(command)) showStandingFailures(cli);
    });
    await program.parseAsync(args, { from: 'user' });
    return cli.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    showError(error, cli.terminal);
    return error instanceof UserError ? error.exitCode : EXIT.failed;
  }
}

/** The commands and subcommands that write nothing in the home but the cache. */
const READERS = new Set(
  'completion demo doctor explain list log print report sessions show status test validate'.split(' '),
);

function keepOutOfHome(command: Command, cli: Cli): void {
  if (!READERS.has(command.name()) && command.getOptionValue('dryRun') !== true) refuseOthersHome(cli.places);
  // Turns the cache off: no file can be made below /dev/null, and a failed cache write is ignored.
  cli.places.cacheDir = '/dev/null/sessionctl';
}

/** A shell runs `completion` each time that it starts. */
function isRunByPerson(command: Command): boolean {
  return !['completion', 'daemon'].includes(command.name()) && command.getOptionValue('ifDue') !== true;
}

/** Shows a failure on every command until it is fixed, since one showing might go to a script that discards stderr. */
function showStandingFailures({ places, terminal }: Cli): void {
  const style = terminal.errorStyle;
  terminal.warn(
    standingFailures(places.stateDir).map(
      (failure) => `${style.colors.yellow('!')} ${showText(failureText(failure), style)}`,
    ),
  );
}
