// The headline figures, and the space by profile and by kind of file.
import { maxBy } from '../model/collections.js';
import type { ReportOutput } from '../model/outputs/report.js';
import type { Overview } from '../model/overview.js';
import type { Verdict } from '../model/plan.js';
import { count, formatBytes } from '../model/units.js';
import { describeVault, KIND_LABELS } from '../model/wording/space.js';
import { card, el } from './dom.js';
import { commandIn } from './words.js';

interface Bar {
  label: string;
  note: string;
  bytes: number;
}

function tile(label: string, figure: string, note: string): HTMLElement {
  return el(
    'div',
    { class: 'card tile' },
    el('dt', {}, label),
    el('dd', { class: 'figure' }, figure),
    el('dd', {}, note),
  );
}

export function headline(overview: Overview): HTMLElement {
  const { summary, pastLimit } = overview;
  const { bytes, sessions, projects, policy, verdicts, forecast } = summary;
  const verdictTile = (label: string, wanted: Verdict, remark = ''): HTMLElement => {
    const { bytes = 0, sessions = 0 } = verdicts.find(({ verdict }) => verdict === wanted) ?? {};
    return tile(label, formatBytes(bytes), `${count(sessions, 'session')}${remark}`);
  };
  const inAYear = formatBytes((forecast.withPolicy ?? forecast.builtinAlone).bytes);
  return el(
    'dl',
    { class: 'tiles' },
    tile('On disk', formatBytes(bytes), `${count(sessions, 'session')} in ${count(projects.length, 'project')}`),
    ...(policy === null
      ? [tile('Policy', 'None yet', `${commandIn(overview, 'init')} writes one`)]
      : [
          verdictTile('Retained', 'retain'),
          verdictTile('Due to be pruned', 'prune', pastLimit === null ? '' : ', past the safety limit'),
        ]),
    tile('In twelve months', inAYear, policy === null ? "with Claude Code's cleanup alone" : 'with this policy'),
  );
}

export function placesCard(report: ReportOutput): HTMLElement {
  const { profiles, vault, trash, problems } = report;
  return card(
    'places',
    'Space by profile',
    'A file with several hard links counts once.',
    bars([
      ...profiles.map(({ name, online, sessions, bytes }) => ({
        label: name,
        note: online ? count(sessions, 'session') : 'offline',
        bytes,
      })),
      {
        label: '(archive)',
        note: describeVault(report),
        bytes: vault.bytes,
      },
      { label: '(trash)', note: count(trash.entries, 'entry', 'entries'), bytes: trash.bytes },
    ]),
    ...problems.map((problem) => el('p', { class: 'lead' }, `Not counted: ${problem}`)),
  );
}

export function kindsCard({ kinds }: ReportOutput): HTMLElement {
  const rows = kinds.map(({ kind, files, bytes }) => ({ label: KIND_LABELS[kind], note: count(files, 'file'), bytes }));
  return card('kinds', 'Space by kind of file', 'In all profiles together.', bars(rows));
}

function bars(rows: readonly Bar[]): HTMLElement {
  const largest = Math.max(
    1,
    maxBy(rows, ({ bytes }) => bytes),
  );
  const items = rows.map(({ label, note, bytes }) => {
    const fill = el('div');
    fill.style.width = bytes === 0 ? '0' : `max(3px, ${(100 * bytes) / largest}%)`;
    return el(
      'li',
      {},
      el('span', {}, label, ' ', el('small', {}, note)),
      el('div', { class: 'track' }, fill),
      el('span', {}, formatBytes(bytes)),
    );
  });
  return el('ul', { class: 'bars' }, ...items);
}
