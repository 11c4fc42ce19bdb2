import { errorCode, errorMessage, UserError } from '../model/errors.js';
import { withProgram } from '../model/wording/commands.js';
import { PolicyError } from '../policy/problems.js';
import { problemLines } from '../report/problems.js';
import { cleanLines } from '../report/style.js';
import type { Terminal } from './terminal.js';

export function showError(error: unknown, terminal: Terminal): void {
  const style = terminal.errorStyle;
  if (error instanceof PolicyError) terminal.warn(problemLines(error.problems, style));
  // Only a fault of sessionctl itself is worth a stack trace.
  const isExpected = error instanceof UserError || errorCode(error) !== undefined;
  const message = !isExpected && error instanceof Error ? (error.stack ?? '') : errorMessage(error);
  terminal.warn([`sessionctl: ${cleanLines(withProgram(message, style.program))}`]);
}
