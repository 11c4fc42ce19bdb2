// What becomes of a session. A verdict alone hides a deletion for good, and one by Claude Code's own cleanup.
import type { SessionRow } from '../model/overview.js';
import type { Verdict } from '../model/plan.js';
import { WEEK } from '../model/units.js';
import { VERDICT_MEANINGS } from '../model/wording/space.js';
import { el } from './dom.js';

export type Fate = Verdict | 'delete' | 'expiring';

export interface Row extends SessionRow {
  fate: Fate;
}

const { keep, ...others } = VERDICT_MEANINGS;

export const FATE_MEANINGS: Record<Fate, string> = {
  ...others,
  prune: 'to go to the trash',
  delete: 'to be pruned for good',
  expiring: 'Claude Code deletes it within a week',
  keep,
};

export const FATES = Object.keys(FATE_MEANINGS) as Fate[];

export function withFate(row: SessionRow, now: number): Row {
  const { verdict, work = [], expiresAt = Infinity } = row;
  if (work.some(({ action, effect }) => action === 'prune' && effect === 'freed')) return { ...row, fate: 'delete' };
  return { ...row, fate: expiresAt < now + WEEK ? 'expiring' : verdict };
}

export function fatesAmong(rows: readonly Row[]): Fate[] {
  return FATES.filter((fate) => rows.some((row) => row.fate === fate));
}

export function fateTag(fate: Fate): HTMLElement {
  return el('span', { class: `verdict ${fate}` }, fate);
}

export function fateLegend(rows: readonly Row[]): HTMLElement {
  const entries = fatesAmong(rows).map((fate) => el('li', {}, fateTag(fate), ` ${FATE_MEANINGS[fate]}`));
  return el('ul', { class: 'legend' }, ...entries);
}
