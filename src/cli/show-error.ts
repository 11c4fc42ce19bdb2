import { errorCode, errorMessage, isDiskFull, UserError } from '../model/errors.js';
import { spell, type Text } from '../model/wording/text.js';
import { PolicyError } from '../policy/problems.js';
import { problemLines } from '../report/problems.js';
import { cleanLines } from '../report/style.js';
import type { Terminal } from './terminal.js';

export function showError(error: unknown, terminal: Terminal): void {
  const style = terminal.errorStyle;
  if (error instanceof PolicyError) terminal.warn(problemLines(error.problems, style));
  terminal.warn([`sessionctl: ${cleanLines(spell(wordsOf(error), style.program))}`]);
}

/** Only a fault of sessionctl itself is worth a stack trace. */
function wordsOf(error: unknown): Text {
  if (error instanceof UserError) return error.text;
  if (isDiskFull(error))
    return `the disk is full (${errorMessage(error)}). Free a few megabytes by hand, and try again.`;
  return error instanceof Error && errorCode(error) === undefined ? (error.stack ?? '') : errorMessage(error);
}
