import { sumBy } from '../model/collections.js';
import type { Overview, Tally } from '../model/overview.js';
import { count, formatBytes } from '../model/units.js';
import { commandLine } from './command-line.js';
import { button, card, el } from './dom.js';
import type { Row } from './fate.js';
import type { Filter } from './filter.js';
import { describeWork, isWorthNaming } from './action-phrases.js';

export function nextRunCard(
  { summary, next, pastLimit, limitDoubts, program }: Overview,
  rows: readonly Row[],
  show: (filter: Filter) => void,
): HTMLElement {
  const work = summary.policy === null ? [] : next.work.filter(isWorthNaming);
  const expiring = rows.filter(({ fate }) => fate === 'expiring');
  const lead =
    summary.policy === null
      ? 'There is no policy, so sessionctl does nothing.'
      : work.length + next.stopped.length === 0
        ? 'There is nothing to do.'
        : `What “${program} apply” would do now.`;
  const entryOf = (it: Tally): HTMLElement =>
    el('li', it.effect === 'freed' && it.action !== 'release' ? { class: 'final' } : {}, describeWork(it, 'future'));
  const size = formatBytes(sumBy(expiring, ({ diskBytes }) => diskBytes));
  return card(
    'next',
    'The next run',
    lead,
    el('ul', { class: 'work' }, ...work.map(entryOf)),
    pastLimit !== null &&
      el(
        'div',
        { class: 'caution' },
        el('p', {}, 'The safety limit stops this:'),
        el('ul', { class: 'work' }, ...next.stopped.map(entryOf)),
        ...limitDoubts.map((doubt) => el('p', {}, doubt)),
        el('p', {}, 'If that many are meant to go, run this once:'),
        commandLine(pastLimit),
      ),
    expiring.length > 0 &&
      el(
        'p',
        { class: 'caution' },
        `Claude Code's own cleanup deletes ${count(expiring.length, 'session')} (${size}) within a week. `,
        button({ class: 'link' }, () => show({ fate: 'expiring' }), 'Show which'),
      ),
  );
}
