import type { Pinning } from '../model/command-results.js';
import type { PinEntry } from '../model/outputs/pins.js';
import { shortId } from '../model/session.js';
import { count, formatDuration } from '../model/units.js';
import { quoted, sentences, text } from '../model/wording/text.js';
import { type Changed, effectiveActions, type SurveyedChange } from './change.js';
import { wentThrough } from './handoff.js';
import { broughtBackLines } from './resume.js';
import { aligned, clean, paragraph, showPath, showText, type Style } from './style.js';
import { cut } from './table.js';

const LONGEST_TITLE = 50;

const STANDINGS: Record<PinEntry['standing'], string> = {
  present: '',
  archived: 'in the archive',
  vanished: 'vanished',
  waiting: 'profile offline',
  trashed: 'in the trash',
  unseen: 'no transcript found',
};

function nameOf({ id, session }: Pinning): string {
  return clean(session?.title === undefined ? shortId(id) : `${shortId(id)} "${cut(session.title, LONGEST_TITLE)}"`);
}

export function pinLines(changed: SurveyedChange<Pinning>, style: Style): string[] {
  const { work, execution, survey } = changed;
  if (!wentThrough('pin', changed)) return [];
  const name = nameOf(work);
  if (!execution) return [work.wasPinned ? `${name} is pinned already.` : `Would pin ${name}.`];
  const hasCopy =
    work.session?.inVault !== undefined || effectiveActions(changed).some(({ type }) => type === 'protect');
  const isOpenHere = survey.inventory.runningIds.has(work.id);
  const unseen = isOpenHere
    ? text`It has no transcript yet, so the next ${quoted('apply')} keeps a copy in the archive.`
    : `sessionctl could not find it, so the archive has no copy: it has no transcript yet, or its profile is not under "profiles:" in the policy.`;
  const details = [
    'No rule removes it.',
    ...(hasCopy ? ['The archive keeps a copy.'] : []),
    ...(work.session ? [] : [unseen]),
    ...(work.cleanupDays === undefined
      ? []
      : [
          text`Claude Code's own cleanup still deletes after ${count(work.cleanupDays, 'day')}${survey.policy.builtinCleanup === 'leave' ? '' : text`, until ${quoted('apply')} takes that over`}.`,
        ]),
  ];
  return [
    ...broughtBackLines(changed),
    work.wasPinned ? `${name} is pinned already.` : `Pinned ${name}.`,
    ...paragraph(sentences(...details), '', style),
  ];
}

export function unpinLines(changed: Changed<Pinning>, style: Style): string[] {
  const { work, execution } = changed;
  if (!work.wasPinned)
    return [`${nameOf(work)} is not pinned. ${showText(quoted('pin', '--list'), style)} shows what is.`];
  if (!wentThrough('unpin', changed)) return [];
  return [execution ? `Unpinned ${nameOf(work)}. The rules decide about it again.` : `Would unpin ${nameOf(work)}.`];
}

export function pinListLines(pins: readonly PinEntry[], style: Style): string[] {
  if (pins.length === 0) return ['Nothing is pinned.'];
  const rows = pins.map(({ id, standing, profile, project, title, lastActive, inVault }) => [
    shortId(id),
    profile ?? '',
    lastActive === null ? '' : formatDuration(style.now - Date.parse(lastActive)),
    project === null ? '' : showPath(project, style),
    cut(title ?? '', LONGEST_TITLE),
    STANDINGS[standing] || (inVault ? '' : 'not yet in the archive'),
  ]);
  return aligned(
    rows.map((row) => row.map(clean)),
    [2],
  );
}
