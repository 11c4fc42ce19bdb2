import { sumBy } from '../model/collections.js';
import type { Overview } from '../model/overview.js';
import type { Tally } from '../model/tallies.js';
import { count, formatBytes } from '../model/units.js';
import { causeOf, describeWork } from '../model/wording/work.js';
import { commandLine } from './command-line.js';
import { button, card, type Child, el } from './dom.js';
import type { Row } from './fate.js';
import type { Filter } from './filter.js';
import { commandIn } from './words.js';

type Show = (filter: Filter) => void;

const showWhich = (filter: Filter, show: Show): HTMLElement =>
  button({ class: 'link' }, () => show(filter), 'Show which');

const amountOf = (rows: readonly Row[]): string =>
  `${count(rows.length, 'session')} (${formatBytes(sumBy(rows, ({ diskBytes }) => diskBytes))})`;

function entryOf(work: Tally, ...more: Child[]): HTMLElement {
  const cause = causeOf(work);
  const isFinal = work.effect === 'freed' && work.action !== 'expire';
  return el(
    'li',
    isFinal ? { class: 'final' } : {},
    cause !== undefined && el('b', {}, `${cause}: `),
    describeWork(work),
    ' ',
    ...more,
  );
}

export function nextRunCard(overview: Overview, rows: readonly Row[], show: Show): HTMLElement {
  const { summary, next, pastLimit, limitDoubts, notices } = overview;
  const expiring = rows.filter(({ fate }) => fate === 'expiring');
  const withSessions = new Set(rows.flatMap(({ work = [] }) => work));
  const idle = summary.policy === null ? 'There is no policy, and nothing to do.' : 'There is nothing to do.';
  return card(
    'next',
    'The next run',
    next.work.length + next.stopped.length === 0 ? idle : `What ${commandIn(overview, 'apply')} would do now.`,
    el(
      'ul',
      { class: 'work' },
      ...next.work.map((it, at) => entryOf(it, withSessions.has(at) && showWhich({ work: String(at) }, show))),
    ),
    pastLimit !== null &&
      el(
        'div',
        { class: 'caution' },
        el('p', {}, 'The safety limit stops this:'),
        el('ul', { class: 'work' }, ...next.stopped.map((it) => entryOf(it))),
        ...limitDoubts.map((doubt) => el('p', {}, doubt)),
        el('p', {}, 'If that many are meant to go, run this once:'),
        commandLine(pastLimit),
      ),
    expiring.length > 0 &&
      el(
        'p',
        { class: 'caution' },
        `Claude Code's own cleanup deletes ${amountOf(expiring)} within a week. `,
        showWhich({ fate: 'expiring' }, show),
      ),
    ...notices.map((message) => el('p', { class: 'caution' }, message)),
  );
}

/** The rest of the page shows the store as the next run leaves it, and Claude Code may start before that. */
export function dueWarning(overview: Overview, rows: readonly Row[], show: Show): Child {
  const due = rows.filter(({ isDue }) => isDue);
  const isSaved = due.some(({ expiresAt }) => expiresAt === undefined);
  const unless = isSaved ? `, unless ${commandIn(overview, 'apply')} runs first` : '';
  return (
    due.length > 0 &&
    el(
      'p',
      { id: 'due', class: 'card caution' },
      `Claude Code deletes ${amountOf(due)} at its next start${unless}. `,
      showWhich({ work: 'due' }, show),
    )
  );
}
