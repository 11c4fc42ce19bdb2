import { groupBy } from '../model/collections.js';
import { type Finding, type Level, LEVELS } from '../model/finding.js';
import type { Overview } from '../model/overview.js';
import { count } from '../model/units.js';
import { card, el } from './dom.js';

const NOUNS: Record<Level, string> = { error: 'error', warn: 'warning', info: 'note' };
const SHOWN_OF_A_CHECK = 4;

export function findingsCard({ findings, checks }: Overview): HTMLElement {
  const levels = LEVELS.toReversed().map((level) => ({ level, found: findings.filter((it) => it.level === level) }));
  const tally = levels.map(({ level, found }) => count(found.length, NOUNS[level])).join(', ');
  const groups = levels.flatMap(({ found }) => [...groupBy(found, ({ check }) => check).values()]);
  return card(
    'doctor',
    'Doctor',
    `${count(checks, 'check')}: ${findings.length === 0 ? 'nothing found' : tally}.`,
    el('ul', { class: 'entries' }, ...groups.map(entryOf)),
  );
}

function entryOf(group: readonly [Finding, ...Finding[]]): HTMLElement {
  const [{ level, check }] = group;
  const linesOf = (findings: readonly Finding[]): HTMLElement[] =>
    [...groupBy(findings, ({ fix }) => fix)].flatMap(([fix, alike]) => [
      ...alike.map(({ message, file, line }) =>
        el(
          'p',
          {},
          message,
          ' ',
          file !== undefined && el('code', { class: 'remark' }, line === undefined ? file : `${file}:${line}`),
        ),
      ),
      el('p', { class: 'remark' }, fix),
    ]);
  const more = group.slice(SHOWN_OF_A_CHECK);
  return el(
    'li',
    {},
    el('h3', {}, check, el('span', { class: `badge ${level}` }, NOUNS[level])),
    ...linesOf(group.slice(0, SHOWN_OF_A_CHECK)),
    more.length > 0 && el('details', {}, el('summary', {}, `${more.length} more`), ...linesOf(more)),
  );
}
