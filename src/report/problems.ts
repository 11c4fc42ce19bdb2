import type { Location } from '../model/policy.js';
import { clean, type Style } from './style.js';

interface Problem extends Location {
  message: string;
  source?: string;
}

const MOST_SHOWN = 50;
const CONTEXT = 80;

/** As compilers do, so that editors and CI systems can jump to the place. */
export function problemLines(problems: readonly Problem[], { colors }: Style): string[] {
  const lines = problems.slice(0, MOST_SHOWN).flatMap(({ file, line, column, message, source }) => {
    const head = `${colors.bold(`${clean(file)}:${line}:${column}`)}: ${clean(message)}`;
    if (source === undefined) return [head];
    const start = Math.max(0, column - CONTEXT);
    const gutter = `  ${line} | `;
    return [
      head,
      colors.dim(gutter) + clean(source.slice(start, column + CONTEXT)),
      `${' '.repeat(gutter.length + column - 1 - start)}${colors.red('^')}`,
    ];
  });
  return problems.length > MOST_SHOWN ? [...lines, `… and ${problems.length - MOST_SHOWN} more`] : lines;
}
