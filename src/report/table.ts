// A table that fits the terminal. Cells are cleaned here, so callers pass users' text as it is.
import stringWidth from 'fast-string-width';
import { maxBy, memoize, sumBy } from '../model/collections.js';
import type { Passage } from '../model/passage.js';
import { clean, type Style } from './style.js';

export interface Column<Row> {
  head: string;
  cell(row: Row): string;
  /** A shorter form, for when the table would be too wide. */
  brief?: Partial<Pick<Column<Row>, 'head' | 'cell'>>;
  right?: true;
  /** May be left out on a narrow terminal. Columns with higher numbers are kept first. */
  expendable?: number;
}

export interface TableOptions<Row> {
  plain?: boolean;
  /** Breaks the last cell into lines, instead of cutting it. */
  wrap?: (text: string, width: number) => string[];
  /** Makes the last cell fit, where `cut` is not the way. Its result must come from `cut` or `cutStart`, which clean it. */
  shorten?(row: Row, width: number): string;
  /** A dim line under the last cell. */
  note?(row: Row): string;
}

/** The last column takes the room that is left, within these bounds. */
const LAST = { wanted: 40, least: 16, most: 100 };

/** Text in which each code unit is one column wide. */
const SIMPLE = /^[ -~…·]*$/;
export const widthOf = (text: string): number =>
  SIMPLE.test(text) ? text.length : stringWidth(text.normalize().replace(/\p{Cf}/gu, ''));

/** Terminals disagree on the width of an emoji that is made of several, so only its first part is shown. */
const EMOJI_TAIL = /\u200D\p{Extended_Pictographic}|\p{Emoji_Modifier}|\uFE0F|\u20E3|[\u{E0020}-\u{E007F}]/gu;
const cellText = (raw: string): string => clean(raw).replace(EMOJI_TAIL, '');

export function table<Row>(
  all: readonly Column<Row>[],
  rows: readonly Row[],
  options: TableOptions<Row>,
  style: Style,
): string[] {
  const { colors } = style;
  const { columns, widths } = fit(all, rows, options, style.width);
  const last = widths.at(-1) ?? 0;
  const line = (cells: readonly string[], paint: (text: string) => string = String): string => {
    const padded = cells.map((cell, at) => {
      const room = ' '.repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
      return cell === '' ? room : columns[at]?.right ? room + paint(cell) : paint(cell) + room;
    });
    const bar = colors.dim('│');
    return options.plain ? padded.join('  ').trimEnd() : `${bar} ${padded.join(` ${bar} `)} ${bar}`;
  };
  const rule = (left: string, middle: string, right: string): string[] =>
    options.plain ? [] : [colors.dim(left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right)];

  const blanks = columns.slice(1).map(() => '');
  const body = rows.flatMap((row) => {
    const cells = columns.map((column) => cellText(column.cell(row)));
    const text = cells.pop() ?? '';
    const [first = '', ...more] = options.wrap?.(text, last) ?? [options.shorten?.(row, last) ?? cut(text, last)];
    const note = options.note ? [line([...blanks, cutStart(options.note(row), last)], colors.dim)] : [];
    return [line([...cells, first]), ...more.map((rest) => line([...blanks, rest])), ...note];
  });
  return [
    ...rule('╭', '┬', '╮'),
    line(
      columns.map(({ head }) => head),
      colors.bold,
    ),
    ...rule('├', '┼', '┤'),
    ...body,
    ...rule('╰', '┴', '╯'),
  ];
}

interface Layout<Row> {
  columns: readonly Column<Row>[];
  widths: number[];
  /** What the other columns leave to the last; infinite when all of it fits. */
  room: number;
}

/** Gives the last column room: first by the brief forms of the others, then by leaving some out. */
function fit<Row>(
  all: readonly Column<Row>[],
  rows: readonly Row[],
  options: TableOptions<Row>,
  available: number,
): Layout<Row> {
  const widest = (textOf: (row: Row) => string): number => maxBy(rows, (row) => widthOf(cellText(textOf(row))));
  const measure = memoize((column: Column<Row>) =>
    Math.max(
      column.head.length,
      widest((row) => column.cell(row)),
    ),
  );
  const notes = widest((row) => options.note?.(row) ?? '');
  const layOut = (columns: readonly Column<Row>[]): Layout<Row> => {
    const widths = columns.map(measure);
    const natural = Math.max(widths.pop() ?? 0, notes);
    const borders = options.plain ? 2 * widths.length : 3 * columns.length + 1;
    const room = available - borders - sumBy(widths, (width) => width);
    const least = columns.at(-1)?.head.length ?? 0;
    widths.push(Math.min(natural, LAST.most, Math.max(room, least)));
    return { columns, widths, room: natural <= room ? Infinity : room };
  };

  const whole = layOut(all);
  if (whole.room >= LAST.wanted) return whole;
  const brief = all.map((column) => ({ ...column, ...column.brief }));
  const kept = new Set(brief.filter(({ expendable }) => expendable === undefined));
  const layOutKept = (): Layout<Row> => layOut(brief.filter((column) => kept.has(column)));
  const spares = brief.filter((column) => !kept.has(column));
  for (const spare of spares.sort((a, b) => Number(b.expendable) - Number(a.expendable))) {
    kept.add(spare);
    if (layOutKept().room < LAST.least) kept.delete(spare);
  }
  return layOutKept();
}

let segmenter: Intl.Segmenter | undefined;

/** An emoji, or a letter with its accents, counts as one character. */
function charactersOf(text: string): string[] {
  if (SIMPLE.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** As many of the first characters as leave room for an ellipsis. */
function leading(characters: readonly string[], width: number): string[] {
  let used = 0;
  const end = characters.findIndex((character) => (used += widthOf(character)) >= width);
  return characters.slice(0, end);
}

export function cut(raw: string, width: number): string {
  const text = cellText(raw);
  return widthOf(text) <= width ? text : `${leading(charactersOf(text), width).join('').trimEnd()}…`;
}

/** Keeps the end, as suits a path. */
export function cutStart(raw: string, width: number): string {
  const text = cellText(raw);
  return widthOf(text) <= width ? text : `…${leading(charactersOf(text).reverse(), width).reverse().join('')}`;
}

/** Keeps the first match in view. */
export function cutAround(text: string, width: number, { start, length }: Passage['match']): string {
  const [before, rest] = [text.slice(0, start), text.slice(start)];
  const room = Math.max(1, Math.floor((width - widthOf(rest.slice(0, length))) / 2), width - widthOf(rest));
  return cut(cutStart(before, room) + rest, width);
}
