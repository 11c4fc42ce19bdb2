// Rows of a size, a bar and a label, for the terminal.
import { maxBy } from '../model/collections.js';
import { formatBytes } from '../model/units.js';
import { formatShare } from '../model/wording/space.js';
import type { Style } from './style.js';

export interface Bar {
  bytes: number;
  /** Cleaned by the caller. It comes last on its line, so that no width of a character can upset the columns. */
  label: string;
  note?: string;
  /** The sum of many small rows gets no bar, which would dwarf the others. */
  isRest?: true;
  paint?: (text: string) => string;
}

const EIGHTHS = ' ▏▎▍▌▋▊▉';
const WIDTH = { least: 6, most: 24 };

/** The longest bar is the largest row's. Shares are of `total`. */
export function barLines(bars: readonly Bar[], total: number, { colors, width }: Style): string[] {
  const room = Math.max(WIDTH.least, Math.min(WIDTH.most, Math.floor(width / 5)));
  const largest = Math.max(
    1,
    maxBy(bars, ({ bytes, isRest }) => (isRest ? 0 : bytes)),
  );
  return bars.map(({ bytes, label, note, isRest, paint = colors.cyan }) => {
    const eighths = isRest ? 0 : Math.ceil((bytes / largest) * room * 8);
    const bar = `${'█'.repeat(eighths >> 3)}${EIGHTHS.charAt(eighths % 8)}`.trimEnd();
    const figures = `${formatBytes(bytes).padStart(9)} ${colors.dim(formatShare(bytes, total).padStart(4))}`;
    return `${figures}  ${paint(bar)}${' '.repeat(room - bar.length)}  ${label}${note ? `  ${colors.dim(note)}` : ''}`;
  });
}
