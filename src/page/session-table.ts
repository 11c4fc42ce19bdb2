// Only one page of rows is ever in the document, however many sessions there are.
import { sumBy, unique } from '../model/collections.js';
import type { SessionRow } from '../model/overview.js';
import { count, formatBytes } from '../model/units.js';
import { type Column, COLUMNS, LAST_ACTIVE } from './columns.js';
import { button, card, el } from './dom.js';
import { type Filter, filtered } from './filter.js';
import { verdictsAmong } from './legend.js';
import { formatNumber, projectName } from './words.js';

const PAGE_SIZE = 20;

export class SessionTable {
  readonly element: HTMLElement;
  private readonly fields: Record<keyof Filter, HTMLInputElement | HTMLSelectElement>;
  private readonly heads = new Map(COLUMNS.map((column) => [column, this.headOf(column)]));
  private readonly body = el('tbody');
  private readonly status = el('p', { role: 'status' });
  private readonly previous = button({ class: 'control' }, () => this.turnTo(this.page - 1), 'Previous');
  private readonly next = button({ class: 'control' }, () => this.turnTo(this.page + 1), 'Next');
  private order = { column: LAST_ACTIVE, descends: true };
  private sorted: readonly SessionRow[];
  private matching: readonly SessionRow[] = [];
  private page = 0;

  /** `rows` come newest first. */
  constructor(private readonly rows: readonly SessionRow[]) {
    this.sorted = rows;
    this.fields = {
      words: el('input', { type: 'search', 'aria-label': 'Search', placeholder: 'Search (press /)' }),
      verdict: choice('Verdict', verdictsAmong(rows)),
      project: choice('Project', unique(rows.map(({ project }) => projectName(project))).sort()),
      profile: choice('Profile', unique(rows.map(({ profile }) => profile)).sort()),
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
      'What the next run does with each, and why.',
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
    this.element.tabIndex = -1;
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView();
  };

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
    this.matching = filtered(this.sorted, filter);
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
    this.body.replaceChildren(...shown.map(rowOf));
    const whole = `${count(matching.length, 'session')}, ${formatBytes(sumBy(matching, ({ bytes }) => bytes))}`;
    const range = `${formatNumber(first + 1)}–${formatNumber(first + shown.length)} of `;
    this.status.textContent = matching.length === 0 ? 'No session matches.' : `${lastPage > 0 ? range : ''}${whole}`;
    // A button that is really disabled would drop the keyboard's focus on the last page.
    this.previous.setAttribute('aria-disabled', String(this.page === 0));
    this.next.setAttribute('aria-disabled', String(this.page === lastPage));
  }
}

function rowOf(row: SessionRow): HTMLElement {
  return el('tr', {}, ...COLUMNS.map((column) => el('td', { class: column.name }, ...column.cell(row))));
}

function choice(label: string, values: readonly string[]): HTMLSelectElement {
  const all = el('option', { value: '' }, `All ${label.toLowerCase()}s`);
  return el('select', { 'aria-label': label }, all, ...values.map((value) => el('option', { value }, value)));
}
