// What a row of the table of sessions opens to.
import { formatBytes } from '../model/units.js';
import { command, spell } from '../model/wording/text.js';
import { commandLine } from './command-line.js';
import { type Child, el } from './dom.js';
import type { Row } from './fate.js';
import { formatTime } from './words.js';

const COMMANDS = ['resume', 'show', 'explain', 'pin'];

export function detailsOf(row: Row, program: string): HTMLElement {
  const { title, id, lastActive, bytes, diskBytes, isPacked, copiedTo, exportedTo } = row;
  const own = `; its files have ${formatBytes(bytes)}${isPacked ? ' unpacked' : ''}`;
  const facts: [string, Child][] = [
    ['Title', title && el('bdi', {}, title)],
    ['Id', el('code', {}, id)],
    ['Last active', formatTime(lastActive)],
    ['Size', `${formatBytes(diskBytes)} on disk${formatBytes(bytes) === formatBytes(diskBytes) ? '' : own}`],
    ['Copies in', copiedTo.join(', ')],
    ['Exports in', exportedTo.join(', ')],
  ];
  const entries = facts.flatMap(([name, value]) => (value ? [el('dt', {}, name), el('dd', {}, value)] : []));
  return el(
    'div',
    { class: 'details' },
    el('dl', {}, ...entries),
    el('div', {}, ...COMMANDS.map((name) => commandLine(spell(command(name, id), program)))),
  );
}
