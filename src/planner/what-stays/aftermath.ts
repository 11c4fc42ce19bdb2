import type { Prompt } from '../../actions/forget-prompts.js';
import { isWithinAny } from '../../model/paths.js';
import type { TrashedSession } from '../../model/session-copy.js';
import type { Session } from '../../model/session.js';
import type { EarlierTraces } from '../cleared-project.js';

/** What a plan's deletions for good take and leave. */
export interface Aftermath {
  deleted: readonly Session[];
  staying: readonly Session[];
  /** The ids of which no copy stays. */
  gone: ReadonlySet<string>;
  otherWork: readonly TrashedSession[];
  prompts: { all: readonly Prompt[]; going: readonly Prompt[]; inUse: ReadonlySet<string> };
  taken: ReadonlySet<string>;
  /** Set when a whole project is cleared. */
  cleared: EarlierTraces | undefined;
}

/** Whether the plan removes the path, or a folder around it. */
export function isTaken(path: string, aftermath: Aftermath): boolean {
  return isWithinAny(path, aftermath.taken);
}
