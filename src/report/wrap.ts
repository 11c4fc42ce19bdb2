// Kept out of table.ts, since fast-wrap-ansi is slow to load and only `sessions --full` needs it.
import { wrapAnsi } from 'fast-wrap-ansi';

export function wrap(text: string, width: number): string[] {
  return wrapAnsi(text, width, { hard: true }).split('\n');
}
