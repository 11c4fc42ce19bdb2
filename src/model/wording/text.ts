// Words with commands in them. A command stays a list of arguments until it is printed, since only then is it known
// how this program is started, and with which --policy.
import { shellQuote } from '../paths.js';

export const PLAIN_PROGRAM = 'sessionctl';

export interface Command {
  args: readonly string[];
  /** Set when it starts otherwise than the reader's own commands do. */
  program?: string;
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

/** A finished line for a shell, such as one that runs git. It is printed as it is, and never broken. */
export function shellLine(line: string): Text {
  return [{ program: line, args: [] }];
}

/** A template that keeps commands whole: text`Run ${quoted('apply')}.` */
export function text(words: TemplateStringsArray, ...values: readonly (Text | number)[]): Text {
  return joined(words.flatMap((word, at) => [word, values[at] ?? '']));
}

/** With a space between them. Those that are missing or empty are left out. */
export function sentences(...parts: readonly (Text | undefined | false)[]): Text {
  return joined(parts.flatMap((part) => (part && part.length > 0 ? [' ', part] : [])).slice(1));
}

function joined(parts: readonly (Text | number)[]): Text {
  const pieces: (string | Command)[] = [];
  for (const piece of parts.flatMap((part) => (typeof part === 'number' ? String(part) : part))) {
    const last = pieces.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + piece;
    else if (piece !== '') pieces.push(piece);
  }
  return pieces;
}

export function piecesOf(words: Text): readonly (string | Command)[] {
  return typeof words === 'string' ? [words] : words;
}

/** For commands that belong to another run's policy. */
export function startedBy(program: string | undefined, words: Text): Text {
  return piecesOf(words).map((it) => (typeof it === 'string' ? it : { program: program ?? PLAIN_PROGRAM, ...it }));
}

/** `program` is how a command starts, such as `sessionctl --policy work.yaml`. */
export function spell(words: Text, program = PLAIN_PROGRAM): string {
  return piecesOf(words)
    .map((it) => (typeof it === 'string' ? it : [it.program ?? program, ...it.args.map(shellQuote)].join(' ')))
    .join('');
}
