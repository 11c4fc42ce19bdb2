// The end of every deletion for good: each place that still has some of the text. Logs keep it, so it quotes none.
import type { Notice } from '../../model/plan.js';
import { shortId } from '../../model/session.js';
import type { PlanInput } from '../../rules/world.js';
import type { Aftermath } from './aftermath.js';
import { exportsThatStay } from './exports.js';
import { filesThatStay } from './files.js';
import { promptsThatStay } from './prompts.js';
import { sessionsThatStay, unseenStores } from './sessions.js';

const LAST_WORD = 'Deleting is not erasing, and backups keep their own copies. Rotate any secret that a session saw.';

export function whatStays(aftermath: Aftermath, { inventory }: PlanInput): Notice[] {
  const { deleted, prompts, cleared, otherWork } = aftermath;
  const isIdle = deleted.length + prompts.going.length + (cleared?.ids.length ?? 0) === 0;
  const messages = [
    ...sessionsThatStay(aftermath, inventory),
    ...filesThatStay(aftermath, inventory),
    ...promptsThatStay(aftermath, inventory),
    ...exportsThatStay(inventory, [...deleted.map(({ id }) => id), ...(cleared?.ids ?? [])]),
    ...unseenStores(inventory),
    ...(isIdle ? [] : [LAST_WORD]),
  ];
  return [
    ...otherWork.map(({ id, profile }): Notice => {
      const message = `A copy of ${shortId(id)} from ${profile} has other work, and remains in the trash, with its typed prompts. "sessionctl clear ${id} --permanent" deletes it.`;
      return { kind: 'remains', session: id, profile, message };
    }),
    ...messages.map((message): Notice => ({ kind: 'remains', message })),
  ];
}
