// The reasons to leave a session alone that do not depend on any rule.
import { AGENT_TITLES } from '../model/agents.js';
import type { Hold } from '../model/plan.js';
import { changedAt, type Session } from '../model/session.js';
import { problemIn } from '../model/session-files.js';
import { formatDay, formatDuration } from '../model/units.js';
import type { PlanInput } from './world.js';

export interface Held {
  hold: Hold;
  reason: string;
}

/** What stops even a removal that a person asks for. */
export function obstacleTo(session: Session): Held | undefined {
  if (session.running) return { hold: 'running', reason: 'a running client has it open' };
  if (session.standing === 'waiting')
    return { hold: 'waiting', reason: `the profile ${session.profile} cannot be seen` };
  if (session.behindLink) return { hold: 'unreadable', reason: 'its folder is a link that leads out of the profile' };
  const problem = problemIn(session);
  return problem === undefined ? undefined : { hold: 'unreadable', reason: problem };
}

/** A session that a person `picked` is held only by an obstacle. */
export function holdOn(session: Session, { policy: { safety }, now }: PlanInput, picked = false): Held | undefined {
  const obstacle = obstacleTo(session);
  if (obstacle || picked) return obstacle;
  if (session.unreadable !== undefined)
    return { hold: 'unreadable', reason: `its transcript cannot be read: ${session.unreadable}` };
  if (session.pinnedJob) return { hold: 'pinned-job', reason: "it is pinned in Claude Code's list of jobs" };
  if (session.pinnedThread) {
    const title = AGENT_TITLES[session.agent];
    const reason =
      session.pinnedThread === true
        ? `it is pinned in ${title}`
        : `it may be pinned in ${title}, whose database cannot be read`;
    return { hold: 'pinned-thread', reason };
  }
  const heldUntil = (session.restoredAt ?? -Infinity) + safety.trashFor;
  if (now <= heldUntil)
    return { hold: 'restored', reason: `restored or imported; the hold ends on ${formatDay(heldUntil)}` };
  if (now - changedAt(session) > safety.minIdle) return undefined;
  return { hold: 'active', reason: `a file of it changed within ${formatDuration(safety.minIdle)}` };
}

/** Coming back may have given its files fresh mtimes, which are no sign of a client at work. */
export function allowsPacking({ hold }: Held, session: Session, { policy, now }: PlanInput): boolean {
  if (hold !== 'restored' || !session.isPackable) return false;
  return changedAt(session) < Math.max((session.restoredAt ?? 0) + 1, now - policy.safety.minIdle);
}
