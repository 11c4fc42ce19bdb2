// The end of every deletion for good: each place that still has some of the text.
import type { Notice } from '../../model/plan.js';
import { notice } from '../../report/notices/index.js';
import type { PlanInput } from '../../rules/world.js';
import type { Aftermath } from './aftermath.js';
import { exportsThatStay } from './exports.js';
import { filesThatStay } from './files.js';
import { promptsThatStay } from './prompts.js';
import { sessionsThatStay, unseenStores } from './sessions.js';

export function whatStays(aftermath: Aftermath, { inventory }: PlanInput): Notice[] {
  const { deleted, prompts, cleared, otherWork } = aftermath;
  const isIdle = deleted.length + prompts.going.length + (cleared?.ids.length ?? 0) === 0;
  return [
    ...otherWork.map(({ id, profile }) => notice('other-work-stays', { session: id, profile })),
    ...sessionsThatStay(aftermath, inventory),
    ...filesThatStay(aftermath, inventory),
    ...promptsThatStay(aftermath, inventory),
    ...exportsThatStay(inventory, [...deleted.map(({ id }) => id), ...(cleared?.ids ?? [])]),
    ...unseenStores(inventory),
    ...(isIdle ? [] : [notice('not-erased')]),
  ];
}
