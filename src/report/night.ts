// What a scheduled run says. Cron mails whatever it prints, so it speaks only of removals and problems.
import { type Action, isDeletionForGood, type NoticeKind, type Plan } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { shortId } from '../model/session.js';
import { formatDay } from '../model/units.js';
import { quoted, text } from '../model/wording/text.js';
import { allNotices, type Changed, effectiveActions, noticeLines, setbackLines } from './change.js';
import { planReport, stoppedLines } from './plan.js';
import { actionLines } from './plan-actions.js';
import { paragraph, sections, type Style } from './style.js';

/** Something was lost, went wrong or is about to go. Other notices describe a state that can last for months, such as a disk that is away. */
const ALARMS: ReadonlySet<NoticeKind> = new Set([
  'overwritten',
  'missing-folder',
  'orphaned',
  'purged',
  'left-behind',
  'vanished',
  'damaged',
  'interrupted',
  'disk-full',
  'clock',
  'same-store',
  'conflict',
]);

/** Some log or cache comes of age nearly every night, and the trash's expiry was told with the prune. */
function isRemoval({ type, effect }: Action): boolean {
  return type === 'prune' || type === 'forget' || (type === 'sweep' && effect === 'freed');
}

function wayBackLines(removals: readonly Action[], until: number, style: Style): string[] {
  const [id, ...others] = removals.flatMap(({ effect, session }) =>
    effect === 'trashed' && session ? session.id : [],
  );
  if (id === undefined) return [];
  const way =
    others.length === 0
      ? text`${quoted('restore', shortId(id))} brings it back`
      : text`${quoted('trash', 'list')} shows them, and ${quoted('restore', 'ID')} brings one back`;
  return paragraph(text`Until ${formatDay(until)}, ${way}.`, '', style);
}

export function nightReport(changed: Changed<Plan>, policy: Policy, style: Style): string[] {
  const { work: plan, execution } = changed;
  const done = effectiveActions(changed);
  if (done.some(({ type }) => type === 'configure')) return planReport(changed, { policy }, style);

  const removals = done.filter(isRemoval);
  const hasDeleted = removals.some(isDeletionForGood);
  // After a deletion for good, each place that still has the text is a problem.
  const notices = allNotices(changed).filter(({ kind }) => ALARMS.has(kind) || (kind === 'remains' && hasDeleted));
  const hasFailed =
    execution?.stopped === true ||
    execution?.results.some(({ outcome }) => outcome !== 'done' && outcome !== 'skipped');
  return sections(
    [
      ...actionLines(removals, { ...plan, verbose: false, isDone: true }, style),
      ...wayBackLines(removals, plan.now + policy.safety.trashFor, style),
    ],
    stoppedLines(plan, { policy }, style),
    noticeLines({ work: { actions: [], notices }, execution: undefined }, style),
    hasFailed ? setbackLines(changed, style) : [],
  );
}
