// Apart from the table, since the library is slow to load.
import { wrapAnsi } from 'fast-wrap-ansi';

export function wrap(text: string, width: number): string[] {
  return wrapAnsi(text, width, { hard: true }).split('\n');
}
