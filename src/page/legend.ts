import type { SessionRow } from '../model/overview.js';
import type { Verdict } from '../model/plan.js';
import { VERDICT_MEANINGS, VERDICTS } from '../model/wording/space.js';
import { el } from './dom.js';
import { verdictTag } from './words.js';

export function verdictsAmong(rows: readonly SessionRow[]): Verdict[] {
  return VERDICTS.filter((verdict) => rows.some((row) => row.verdict === verdict));
}

export function verdictLegend(rows: readonly SessionRow[]): HTMLElement {
  const entries = verdictsAmong(rows).map((verdict) =>
    el('li', {}, verdictTag(verdict), ` ${VERDICT_MEANINGS[verdict]}`),
  );
  return el('ul', { class: 'legend' }, ...entries);
}
