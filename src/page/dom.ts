// Elements are made only here, and a string only ever becomes a text node or the value of an attribute.
export type Child = Node | string | false | undefined;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function button(
  attributes: Readonly<Record<string, string>>,
  act: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = el('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', act);
  return element;
}

export function card(id: string, heading: string, lead: string, ...children: Child[]): HTMLElement {
  return el(
    'section',
    { id, class: 'card', 'aria-labelledby': `${id}-heading` },
    el('h2', { id: `${id}-heading` }, heading),
    el('p', { class: 'lead' }, lead),
    ...children,
  );
}

/** A chart's figures, for the keyboard and for screen readers. */
export function figures(
  summary: string,
  heads: readonly string[],
  rows: readonly (readonly Child[])[],
  note?: string,
): HTMLDetailsElement {
  const head = el('tr', {}, ...heads.map((text) => el('th', { scope: 'col' }, text)));
  const body = rows.map((cells) => el('tr', {}, ...cells.map((cell) => el('td', {}, cell))));
  const table = el('table', { class: 'figures' }, el('thead', {}, head), el('tbody', {}, ...body));
  return el(
    'details',
    {},
    el('summary', {}, summary),
    note !== undefined && el('p', { class: 'lead' }, note),
    el('div', { class: 'scroller' }, table),
  );
}
