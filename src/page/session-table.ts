// Only one page of rows is ever in the document, however many sessions there are.
import { memoize, once, sumBy, unique } from '../model/collections.js';
import type { Overview } from '../model/overview.js';
import { count, formatBytes, formatNumber } from '../model/units.js';
import { causeOf, describeWork } from '../model/wording/work.js';
import { type Column, COLUMNS, LAST_ACTIVE } from './columns.js';
import { button, card, el } from './dom.js';
import { FATE_WORDS, fatesAmong, type Row } from './fate.js';
import { type Filter, filtered, searchTextOf } from './filter.js';
import { detailsOf } from './session-details.js';
import { projectName } from './words.js';

const PAGE_SIZE = 20;

export class SessionTable {
  readonly element: HTMLElement;
  private readonly fields: Record<keyof Filter, HTMLInputElement | HTMLSelectElement>;
  private readonly heads = new Map(COLUMNS.map((column) => [column, this.headOf(column)]));
  private readonly body = el('tbody');
  private readonly status = el('p', { role: 'status' });
  private readonly previous = button({ class: 'control' }, () => this.turnBy(-1), 'Previous');
  private readonly next = button({ class: 'control' }, () => this.turnBy(1), 'Next');
  private readonly textOf = memoize((row: Row) => searchTextOf(row, this.overview.time));
  private order = { column: LAST_ACTIVE, descends: true };
  private sorted: readonly Row[];
  private matching: readonly Row[] = [];
  private page = 0;

  /** `rows` come newest first. */
  constructor(
    private readonly rows: readonly Row[],
    private readonly overview: Overview,
  ) {
    this.sorted = rows;
    this.fields = {
      words: el('input', { type: 'search', 'aria-label': 'Search', placeholder: 'Search (press /)' }),
      fate: choice(
        'Outcome',
        'All outcomes',
        fatesAmong(rows).map((fate) => [fate, FATE_WORDS[fate].label]),
      ),
      work: choice('Next run', 'Any work', workChoices(rows, overview)),
      project: choice('Project', 'All projects', namesAmong(rows.map(({ project }) => projectName(project)))),
      profile: choice('Profile', 'All profiles', namesAmong(rows.map(({ profile }) => profile))),
    };
    const controls = el('div', { class: 'controls', role: 'search' }, ...Object.values(this.fields));
    controls.addEventListener('input', () => this.refilter());
    document.addEventListener('keydown', (event) => {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || controls.contains(document.activeElement)) return;
      event.preventDefault();
      this.fields.words.focus();
    });
    this.element = card(
      'sessions',
      'Every session',
      'What the next run does with each, and why. Open a row for its id and commands.',
      controls,
      el('table', { class: 'sessions' }, el('thead', {}, el('tr', {}, ...this.heads.values())), this.body),
      el('div', { class: 'pager' }, this.status, this.previous, this.next),
    );
    this.refilter();
  }

  /** Lists what was chosen elsewhere on the page. */
  readonly show = (filter: Filter): void => {
    for (const [name, field] of Object.entries(this.fields)) field.value = filter[name as keyof Filter] ?? '';
    this.refilter();
    if (this.matching.length === 1) this.body.querySelector('button')?.click();
    this.element.tabIndex = -1;
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView();
  };

  /** The focus goes to the first row, where the reader goes on: the button has just left the screen. */
  private turnBy(pages: number): void {
    const before = this.page;
    this.turnTo(before + pages);
    if (this.page === before) return;
    this.body.querySelector('button')?.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  /** A press anywhere on the row opens it, and its first cell has the button that the keyboard reaches. */
  private rowOf(row: Row): HTMLElement {
    const { time, program } = this.overview;
    const line = el(
      'tr',
      { class: 'row' },
      ...COLUMNS.map((column) => el('td', { class: column.name }, ...column.cell(row, time))),
    );
    const details = once(() =>
      el('tr', { class: 'opened' }, el('td', { colspan: String(COLUMNS.length) }, detailsOf(row, program))),
    );
    line.addEventListener('click', ({ detail: clicks }) => {
      // Dragging over a path selects it, and is no press.
      if (clicks > 0 && getSelection()?.type === 'Range' && line.contains(getSelection()?.anchorNode ?? null)) return;
      const opens = !details().isConnected;
      if (opens) line.after(details());
      else details().remove();
      line.querySelector('button')?.setAttribute('aria-expanded', String(opens));
    });
    return line;
  }

  private headOf(column: Column): HTMLElement {
    return el(
      'th',
      { scope: 'col', class: column.name },
      button({}, () => this.sortBy(column), column.head),
    );
  }

  private sortBy(column: Column): void {
    const descends = column === this.order.column ? !this.order.descends : column.descends === true;
    this.order = { column, descends };
    this.sorted = this.rows.toSorted((a, b) => (descends ? column.compare(b, a) : column.compare(a, b)));
    this.refilter();
  }

  private refilter(): void {
    const filter: Filter = Object.fromEntries(Object.entries(this.fields).map(([name, { value }]) => [name, value]));
    this.matching = filtered(this.sorted, filter, this.textOf);
    for (const head of this.heads.values()) head.removeAttribute('aria-sort');
    this.heads.get(this.order.column)?.setAttribute('aria-sort', this.order.descends ? 'descending' : 'ascending');
    this.turnTo(0);
  }

  private turnTo(page: number): void {
    const { matching } = this;
    const lastPage = Math.max(0, Math.ceil(matching.length / PAGE_SIZE) - 1);
    this.page = Math.max(0, Math.min(page, lastPage));
    const first = this.page * PAGE_SIZE;
    const shown = matching.slice(first, first + PAGE_SIZE);
    this.body.replaceChildren(...shown.map((row) => this.rowOf(row)));
    const whole = `${count(matching.length, 'session')}, ${formatBytes(sumBy(matching, ({ diskBytes }) => diskBytes))}`;
    const range = `${formatNumber(first + 1)}–${formatNumber(first + shown.length)} of `;
    this.status.textContent = matching.length === 0 ? 'No session matches.' : `${lastPage > 0 ? range : ''}${whole}`;
    // A button that is really disabled would drop the keyboard's focus on the last page.
    this.previous.setAttribute('aria-disabled', String(this.page === 0));
    this.next.setAttribute('aria-disabled', String(this.page === lastPage));
  }
}

type Choices = readonly (readonly [value: string, words: string])[];

function choice(label: string, all: string, choices: Choices): HTMLSelectElement {
  return el(
    'select',
    { 'aria-label': label },
    ...[['', all] as const, ...choices].map(([value, words]) => el('option', { value }, words)),
  );
}

function namesAmong(names: readonly string[]): Choices {
  return unique(names)
    .sort()
    .map((name) => [name, name]);
}

function workChoices(rows: readonly Row[], { next }: Overview): Choices {
  const used = new Set(rows.flatMap(({ work = [] }) => work));
  return [
    ...next.work.flatMap((it, at): Choices =>
      used.has(at) ? [[String(at), [causeOf(it), describeWork(it)].filter(Boolean).join(': ')]] : [],
    ),
    ...(rows.some(({ isDue }) => isDue) ? [['due', 'Claude Code deletes it at its next start'] as const] : []),
  ];
}
