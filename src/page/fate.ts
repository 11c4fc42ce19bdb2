// What becomes of a session. A verdict alone hides a pack, a deletion for good, and one by Claude Code's own cleanup.
import type { Overview, SessionRow } from '../model/overview.js';
import type { Verdict } from '../model/plan.js';
import type { Tally } from '../model/tallies.js';
import { WEEK } from '../model/units.js';
import { VERDICT_WORDS } from '../model/wording/space.js';
import { el } from './dom.js';

export type Fate = Verdict | 'pack' | 'delete' | 'expiring';

export interface Row extends SessionRow {
  fate: Fate;
  /** What the next run does with it. */
  tallies: Tally[];
}

const { held, retain, handoff, archive, keep } = VERDICT_WORDS;

export const FATE_WORDS: Record<Fate, { label: string; meaning: string }> = {
  held,
  retain,
  handoff,
  pack: { label: 'pack', meaning: 'in the archive' },
  archive,
  prune: { label: 'prune', meaning: 'to the trash' },
  delete: { label: 'delete', meaning: 'for good' },
  expiring: { label: 'expiring', meaning: 'Claude Code deletes it within a week' },
  keep,
};

export const FATES = Object.keys(FATE_WORDS) as Fate[];

export function withFate(row: SessionRow, { next, time }: Overview): Row {
  const { verdict, work = [], expiresAt = Infinity } = row;
  const tallies = work.flatMap((at) => next.work[at] ?? []);
  const fateOf = (): Fate => {
    if (tallies.some(({ action, effect }) => action === 'prune' && effect === 'freed')) return 'delete';
    if (tallies.some(({ action, packs }) => packs || action === 'pack')) return 'pack';
    return expiresAt < time + WEEK ? 'expiring' : verdict;
  };
  return { ...row, tallies, fate: fateOf() };
}

export function fatesAmong(rows: readonly Row[]): Fate[] {
  return FATES.filter((fate) => rows.some((row) => row.fate === fate));
}

export function fateTag(fate: Fate): HTMLElement {
  return el('span', { class: `verdict ${fate}` }, FATE_WORDS[fate].label);
}

export function fateLegend(rows: readonly Row[]): HTMLElement {
  const entries = fatesAmong(rows).map((fate) => el('li', {}, fateTag(fate), ` ${FATE_WORDS[fate].meaning}`));
  return el('ul', { class: 'legend' }, ...entries);
}
