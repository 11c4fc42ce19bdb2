// What a scheduled run says. Cron mails whatever it prints, so it speaks only of removals and problems.
import type { Action, NoticeKind, Plan } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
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
  'vanished',
  'lost',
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

export function nightReport(changed: Changed<Plan>, policy: Policy, style: Style): string[] {
  const { work: plan, execution } = changed;
  const done = effectiveActions(changed);
  if (done.some(({ type }) => type === 'configure')) return planReport(changed, { policy }, style);

  const removals = done.filter(isRemoval);
  const has = (effect: Action['effect']): boolean => removals.some((it) => it.type === 'prune' && it.effect === effect);
  const wayBack = text`Until ${formatDay(plan.now + policy.safety.trashFor)}, ${quoted('restore', 'ID')} brings one back.`;
  // After a deletion for good, each place that still has the text is a problem.
  const notices = allNotices(changed).filter(({ kind }) => ALARMS.has(kind) || (kind === 'remains' && has('freed')));
  const hasFailed =
    execution?.stopped === true ||
    execution?.results.some(({ outcome }) => outcome !== 'done' && outcome !== 'skipped');
  return sections(
    [
      ...actionLines(removals, { ...plan, verbose: false, isDone: true }, style),
      ...(has('trashed') ? paragraph(wayBack, '', style) : []),
    ],
    stoppedLines(plan, { policy }, style),
    noticeLines({ work: { actions: [], notices }, execution: undefined }, style),
    hasFailed ? setbackLines(changed, style) : [],
  );
}
