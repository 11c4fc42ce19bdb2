import type { RunSummary } from '../model/overview.js';
import { UPKEEP } from '../model/plan.js';
import { formatBytes } from '../model/units.js';
import { card, el } from './dom.js';
import { formatNumber, formatTime } from './words.js';

export function runsCard(runs: readonly RunSummary[]): HTMLElement {
  const lead = runs.length === 0 ? 'No run has changed anything yet.' : '“sessionctl log” has every action of each.';
  return card('runs', 'Recent runs', lead, el('ul', { class: 'entries' }, ...runs.map(entryOf)));
}

function entryOf({ run, time, command, done, skipped, failed, ended }: RunSummary): HTMLElement {
  const work = done.map(({ action, count, bytes }) => {
    const size = bytes > 0 && !UPKEEP.has(action) ? ` (${formatBytes(bytes)})` : '';
    return `${action} ${formatNumber(count)}${size}`;
  });
  return el(
    'li',
    {},
    el(
      'h3',
      {},
      `Run ${run}: ${command}`,
      failed > 0 && el('span', { class: 'badge error' }, `${formatNumber(failed)} failed`),
      skipped > 0 && el('span', { class: 'badge' }, `${formatNumber(skipped)} skipped`),
      !ended && el('span', { class: 'badge warn' }, 'unfinished'),
      el('time', {}, formatTime(time)),
    ),
    el('p', { class: 'remark' }, work.join(', ') || 'Nothing was done.'),
  );
}
