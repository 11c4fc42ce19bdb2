import type { Colors } from 'picocolors/types.js';
import { abbreviateHome } from '../model/paths.js';
import { DAY, formatDay, HOUR, MINUTE } from '../model/units.js';
import { splitAtCommands } from '../model/wording/commands.js';
import { clean, cleanLines, toJson } from '../model/wording/safe-text.js';

export { clean, cleanLines, toJson };

/** How text is laid out for one reader. */
export interface Style {
  colors: Colors;
  /** In columns. */
  width: number;
  home: string;
  now: number;
  /** How a printed command starts, so that it uses the same policy as this one. */
  program: string;
}

export function showPath(path: string | null | undefined, { home }: Style): string {
  return path === undefined || path === null ? '(no folder)' : clean(abbreviateHome(path, home));
}

/** A sentence that may have paths in it. Those in a command stay whole: the reader's shell may have another home. */
export function showText(text: string, { home, program }: Style): string {
  if (home === '/' || !text.includes(home)) return clean(text);
  const shorten = (prose: string): string => prose.replaceAll(` ${home}/`, ' ~/').replaceAll(`(${home}/`, '(~/');
  return clean(
    splitAtCommands(text, program)
      .map((piece, at) => (at % 2 === 0 ? shorten(piece) : piece))
      .join(''),
  );
}

export function showWhen(time: number, { now }: Style): string {
  const age = now - time;
  if (age < 0 || age >= 7 * DAY) return formatDay(time);
  if (age < HOUR) return `${Math.floor(age / MINUTE)}m ago`;
  return age < DAY ? `${Math.floor(age / HOUR)}h ago` : `${Math.floor(age / DAY)}d ago`;
}

/** To the minute, in the user's time zone. */
export function showTime(time: number): string {
  return `${formatDay(time)} ${new Date(time).toTimeString().slice(0, 5)}`;
}

function wordsOf(text: string, program: string): string[] {
  const words: string[] = [];
  splitAtCommands(text, program).forEach((piece, at) => {
    const [first = '', ...others] = at % 2 === 0 ? piece.split(' ') : [piece];
    words.push((words.pop() ?? '') + first, ...others);
  });
  return words;
}

/** Breaks a plain sentence at spaces. A command, or a long word such as a path, stays whole so that it can be copied. */
export function paragraph(text: string, indent: string, { width, program }: Style): string[] {
  const lines: string[] = [];
  for (const word of wordsOf(text, program)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}

/** Sections with one empty line between them. */
export function sections(...parts: readonly (readonly string[])[]): string[] {
  return parts.filter((part) => part.length > 0).flatMap((part, at) => (at === 0 ? part : ['', ...part]));
}

/** Pads plain cells into columns. Those at the indexes in `right` are aligned to the right. */
export function aligned(rows: readonly (readonly string[])[], right: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  const pad = (cell: string, at: number): string =>
    right.includes(at) ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}
