// The commands in messages. They are written as `"sessionctl WORDS"`, or as `: sessionctl WORDS` at the end of a line.
import type { Policy } from '../policy.js';

export const PLAIN_PROGRAM = 'sessionctl';

/** How a command starts so that it uses this policy. */
export function programFor({ program = PLAIN_PROGRAM }: Pick<Policy, 'program'>): string {
  return program;
}

const PLAIN_START = /(?<="|: |&& )sessionctl(?= [a-z])/g;

/** One of our own messages, with each command in it started by `program`. */
export function withProgram(message: string, program: string): string {
  return message.replace(PLAIN_START, () => program);
}

/** The message in pieces, of which those at odd places are commands. */
export function splitAtCommands(message: string, program: string): string[] {
  const start = `(?:${PLAIN_PROGRAM}|${program.replace(/\W/g, '\\$&')}) `;
  return message.split(new RegExp(`("${start}(?:'[^']*'|\\\\'|[^"'])*"|(?<=: )${start}.*)`));
}
