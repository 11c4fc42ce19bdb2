import type { Overview, RunSummary } from '../model/overview.js';
import { isWorthNaming } from '../model/tallies.js';
import { formatNumber } from '../model/units.js';
import { describeWork } from '../model/wording/work.js';
import { card, el } from './dom.js';
import { commandIn, formatTime } from './words.js';

const STOPS = { signal: 'stopped early', limit: 'stopped by the safety limit', unfinished: 'unfinished' };

export function runsCard(overview: Overview): HTMLElement {
  const { runs } = overview;
  const lead =
    runs.length === 0
      ? 'No run has removed, moved or copied anything yet.'
      : `Runs that did only routine work are left out. ${commandIn(overview, 'log', '-v')} has every action.`;
  return card('runs', 'Recent runs', lead, el('ul', { class: 'entries' }, ...runs.map(entryOf)));
}

function entryOf({ run, time, command, done, skipped, failed, stoppedBy, undoes, undone }: RunSummary): HTMLElement {
  const badge = (tone: string, text: string): HTMLElement => el('span', { class: `badge ${tone}` }, text);
  const work = done
    .filter(isWorthNaming)
    .map((it) => `${describeWork(it, { isDone: true }).replace(/^./, (first) => first.toUpperCase())}.`);
  const undid = done.length > 0 ? `Took back changes of run ${undoes ?? ''}.` : '';
  return el(
    'li',
    {},
    el(
      'h3',
      {},
      `Run ${run}: ${command}`,
      undone !== null && badge('warn', `${undone.wholly ? 'undone' : 'partly undone'} by run ${undone.by.join(', ')}`),
      stoppedBy !== null && badge('warn', STOPS[stoppedBy]),
      failed > 0 && badge('error', `${formatNumber(failed)} failed`),
      skipped > 0 && badge('', `${formatNumber(skipped)} skipped`),
      el('time', {}, formatTime(time)),
    ),
    el('p', { class: 'remark' }, (undoes === null ? work.join(' ') : undid) || 'Nothing was done.'),
  );
}
