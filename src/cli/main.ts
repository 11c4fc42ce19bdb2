#!/usr/bin/env node
import { CommanderError } from 'commander';
import { errorCode, errorMessage, EXIT, UserError } from '../model/errors.js';
import { PolicyError } from '../policy/problems.js';
import { problemLines } from '../report/problems.js';
import { cleanLines } from '../report/style.js';
import { Cli } from './cli.js';
import { commandNameIn, createProgram } from './program.js';

async function main(args: readonly string[]): Promise<number> {
  const cli = new Cli(process.env);
  try {
    const program = await createProgram(cli, commandNameIn(args));
    await program.parseAsync(args, { from: 'user' });
    return cli.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    if (error instanceof PolicyError) cli.terminal.warn(problemLines(error.problems, cli.terminal.errorStyle));
    // Only a fault of sessionctl itself is worth a stack trace.
    const isExpected = error instanceof UserError || errorCode(error) !== undefined;
    cli.terminal.warn([
      `sessionctl: ${cleanLines(!isExpected && error instanceof Error ? (error.stack ?? '') : errorMessage(error))}`,
    ]);
    return error instanceof UserError ? error.exitCode : EXIT.failed;
  }
}

void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
