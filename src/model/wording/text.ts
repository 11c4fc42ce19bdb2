// Words with commands in them. A command stays a list of arguments until it is printed, since only then is it known
// how this program is started, and with which --policy.
import { shellQuote } from '../paths.js';

export const PLAIN_PROGRAM = 'sessionctl';

export interface Command {
  args: readonly string[];
}

export type Text = string | readonly (string | Command)[];

/** One of our own commands, such as `command('restore', id, '--force')`. */
export function command(...args: readonly string[]): Text {
  return [{ args }];
}

/** The same in quotation marks, for the middle of a sentence. */
export function quoted(...args: readonly string[]): Text {
  return ['"', { args }, '"'];
}

/** A template that keeps commands whole: text`Run ${quoted('apply')}.` */
export function text(words: TemplateStringsArray, ...values: readonly (Text | number)[]): Text {
  return words.flatMap((word, at) => {
    const value = values[at] ?? [];
    return [word, ...(typeof value === 'object' ? value : [String(value)])];
  });
}

/** With a space between them. Those that are missing or empty are left out. */
export function sentences(...parts: readonly (Text | undefined | false)[]): Text {
  return parts.flatMap((part) => (part && part.length > 0 ? [' ', part].flat() : [])).slice(1);
}

/** `program` is how a command starts, such as `sessionctl --policy work.yaml`. */
export function spell(words: Text, program = PLAIN_PROGRAM): string {
  if (typeof words === 'string') return words;
  return words.map((it) => (typeof it === 'string' ? it : [program, ...it.args.map(shellQuote)].join(' '))).join('');
}
