import type { Colors } from 'picocolors/types.js';
import { abbreviateHome } from '../model/paths.js';
import { DAY, formatDay, HOUR, MINUTE } from '../model/units.js';
import { clean, cleanLines, toJson } from '../model/wording/safe-text.js';
import { type Command, piecesOf, spell, type Text } from '../model/wording/text.js';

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

/** Paths in a command stay whole: the reader's shell may have another home. */
function showPiece(piece: string | Command, { home, program }: Style): string {
  if (typeof piece !== 'string') return clean(spell([piece], program));
  return clean(
    home === '/' ? piece : ` ${piece}`.replaceAll(` ${home}/`, ' ~/').replaceAll(`(${home}/`, '(~/').slice(1),
  );
}

export function showText(words: Text, style: Style): string {
  return piecesOf(words)
    .map((piece) => showPiece(piece, style))
    .join('');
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

function wordsOf(sentence: Text, style: Style): string[] {
  const words: string[] = [];
  for (const piece of piecesOf(sentence)) {
    const shown = showPiece(piece, style);
    const [first = '', ...others] = typeof piece === 'string' ? shown.split(' ') : [shown];
    words.push((words.pop() ?? '') + first, ...others);
  }
  return words;
}

/** Breaks a plain sentence at spaces. A command, or a long word such as a path, stays whole so that it can be copied. */
export function paragraph(sentence: Text, indent: string, style: Style): string[] {
  const lines: string[] = [];
  for (const word of wordsOf(sentence, style)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < style.width) lines[lines.length - 1] = `${last} ${word}`;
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

/** Commands to try, each with its purpose as a comment. */
export function commandList(steps: readonly (readonly [Text, string])[], style: Style): string[] {
  return aligned(steps.map(([step, purpose]) => [`  ${showText(step, style)}`, `# ${purpose}`]));
}
