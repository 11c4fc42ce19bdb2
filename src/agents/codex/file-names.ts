// What the name of a rollout, which is Codex's word for a transcript, says.
import { UUID } from '../../model/ids.js';

const ROLLOUT = new RegExp(
  `rollout-\\d{4}-\\d\\d-\\d\\dT\\d\\d-\\d\\d-\\d\\d-(${UUID})(?:_(${UUID}))?\\.jsonl(\\.zst)?$`,
);

export interface RolloutName {
  thread: string;
  /** What a fork or a revert names this file by. For a thread's first file it is the thread's id. */
  rollout: string;
  compressed: boolean;
}

/** It goes by the end, so it also takes a path, or a name with a prefix. */
export function parseRolloutName(name: string): RolloutName | undefined {
  const [, thread, rollout, compressed] = ROLLOUT.exec(name) ?? [];
  return thread === undefined
    ? undefined
    : { thread, rollout: rollout ?? thread, compressed: compressed !== undefined };
}
