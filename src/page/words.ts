import type { Verdict } from '../model/plan.js';
import { formatDay } from '../model/units.js';
import { el } from './dom.js';

export function projectName(project: string | null): string {
  return project ?? '(no folder)';
}

/** The end of a path, which is what tells it from others. */
export function tail(text: string, length: number): string {
  const characters = Array.from(text);
  return characters.length <= length ? text : `…${characters.slice(1 - length).join('')}`;
}

export function formatTime(time: number): string {
  return `${formatDay(time)} ${new Date(time).toTimeString().slice(0, 5)}`;
}

export function formatNumber(amount: number): string {
  return amount.toLocaleString('en-US');
}

export function verdictTag(verdict: Verdict): HTMLElement {
  return el('span', { class: `verdict ${verdict}` }, verdict);
}
