// A table that fits the terminal. Cells are cleaned here, so callers pass users' text as it is.
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { maxBy, sumBy } from '../model/collections.js';
import { clean, type Style } from './style.js';

export interface Column<Row> {
  head: string;
  cell(row: Row): string;
  /** A shorter form, for when the table would be too wide. */
  brief?(row: Row): string;
  right?: true;
  /** On a narrow terminal, columns are left out in the order of this number. */
  expendable?: number;
}

export interface TableOptions<Row> {
  plain?: boolean;
  /** Wrap the last column instead of cutting it. */
  wrap?: boolean;
  /** Cut the start of the last column, as suits a path. */
  keepEnd?: boolean;
  /** A dim line under the last cell. */
  note?(row: Row): string;
}

/** The last column takes the room that is left, within these bounds. */
const LAST = { wanted: 40, least: 16, most: 100 };

const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text));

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
    const cells = columns.map((column) => clean(column.cell(row)));
    const text = cells.pop() ?? '';
    const [first = '', ...more] = options.wrap
      ? wrapAnsi(text, last, { hard: true }).split('\n')
      : [cut(text, last, options.keepEnd)];
    const note = options.note ? [line([...blanks, cut(clean(options.note(row)), last, true)], colors.dim)] : [];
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

function fit<Row>(
  all: readonly Column<Row>[],
  rows: readonly Row[],
  options: TableOptions<Row>,
  available: number,
): { columns: Column<Row>[]; widths: number[] } {
  const measure = (column: Column<Row>): number =>
    Math.max(
      column.head.length,
      maxBy(rows, (row) => widthOf(clean(column.cell(row)))),
    );
  const layout = (columns: readonly Column<Row>[]): { columns: Column<Row>[]; widths: number[]; room: number } => {
    const widths = columns.map(measure);
    const natural = Math.max(
      widths.pop() ?? 0,
      maxBy(rows, (row) => widthOf(options.note?.(row) ?? '')),
    );
    const room =
      available - sumBy(widths, (width) => width) - (options.plain ? 2 * widths.length : 3 * columns.length + 1);
    return {
      columns: [...columns],
      widths: [...widths, Math.min(natural, LAST.most, Math.max(room, LAST.least / 2))],
      room: natural <= room ? Infinity : room,
    };
  };
  let fitted = layout(all);
  if (fitted.room >= LAST.wanted) return fitted;
  fitted = layout(
    all.map((column) =>
      column.brief ? { ...column, head: column.head.split(' ').at(-1) ?? '', cell: column.brief.bind(column) } : column,
    ),
  );
  for (const spare of fitted.columns
    .filter(({ expendable }) => expendable)
    .sort((a, b) => Number(a.expendable) - Number(b.expendable))) {
    if (fitted.room < LAST.least) fitted = layout(fitted.columns.filter((column) => column !== spare));
  }
  return fitted;
}

let segmenter: Intl.Segmenter | undefined;

/** Never in the middle of an emoji or of a letter with its accents. */
function cut(text: string, width: number, keepEnd = false): string {
  if (widthOf(text) <= width) return text;
  const characters = /^[ -~]*$/.test(text)
    ? text.split('')
    : Array.from((segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);
  const kept: string[] = [];
  let used = 1;
  for (const character of keepEnd ? characters.reverse() : characters) {
    used += widthOf(character);
    if (used > width) break;
    kept.push(character);
  }
  return keepEnd ? `…${kept.reverse().join('')}` : `${kept.join('').trimEnd()}…`;
}
