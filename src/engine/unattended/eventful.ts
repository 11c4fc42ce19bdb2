// Whether an unattended run has anything to tell. Cron mails whatever it prints.
import { EXIT } from '../../model/errors.js';
import { type Action, type NoticeKind, type Plan, UPKEEP } from '../../model/plan.js';
import type { Change } from '../changing/change.js';
import { endOf } from '../changing/run-end.js';

/** Something was lost or went wrong. Other notices describe a state that can last for months, such as a disk that is away. */
const ALARMS: ReadonlySet<NoticeKind> = new Set([
  'overwritten',
  'missing-folder',
  'orphaned',
  'vanished',
  'lost',
  'interrupted',
  'disk-full',
  'clock',
]);

/** Some log or cache comes of age nearly every night. */
const isChore = ({ type, effect }: Action): boolean => UPKEEP.has(type) || (type === 'sweep' && effect === 'trashed');

export function isEventful(changed: Change<Plan>): boolean {
  const { work, execution } = changed;
  return (
    !work.actions.every(isChore) ||
    [...work.notices, ...(execution?.notices ?? [])].some(({ kind }) => ALARMS.has(kind)) ||
    endOf(changed).exitCode !== EXIT.done
  );
}
