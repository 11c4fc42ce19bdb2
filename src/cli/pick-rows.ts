import { UserError } from '../model/errors.js';

/** The rows that an answer such as `2`, `1,3,5-7` or `all` picks, as indexes in order. */
export function parseSelection(answer: string, rows: number): number[] {
  const typed = answer
    .trim()
    .toLowerCase()
    .replace(/\s*[-–]\s*/g, '-');
  const picked = new Set<number>();
  for (const part of (typed === 'all' ? `1-${rows}` : typed).split(/[\s,]+/).filter(Boolean)) {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    if (first === undefined) throw new UserError(`"${part}" is neither a number nor a range such as 5-7`);
    const [from, to] = [Number(first), Number(last)];
    if (from > to) throw new UserError(`the range ${part} runs backwards`);
    if (from < 1 || to > rows) throw new UserError(`${part} is not within 1 to ${rows}`);
    for (let row = from; row <= to; row++) picked.add(row - 1);
  }
  return [...picked].sort((a, b) => a - b);
}
