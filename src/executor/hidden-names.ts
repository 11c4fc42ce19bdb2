// The hidden names that a step uses on its way. They follow from the audit log, so a later run can find them.
import { dirname } from 'node:path';
import { planSuffixOf } from '../state/plan-name-masks.js';
import { PACK_SUFFIX } from '../model/paths.js';
import { destinationOf, subjectOf } from '../model/step.js';
import type { IntentRecord, JournalStep } from '../model/stored/audit.js';

export interface Task {
  step: JournalStep;
  /** Where new content is put together, beside its destination. */
  draft: string;
  /** Where what is to be removed waits, beside its old place, until the action is logged as done. */
  doomed: string;
}

export function tasksOf({ steps, number }: IntentRecord, token: string): Task[] {
  return steps.map((step, at) => {
    const name = `.sessionctl-${token}-${number}-${at}`;
    const suffix = planSuffixOf(subjectOf(step));
    // The files in a draft are read by their paths too, which takes a pack's suffix.
    const ending = step.op === 'pack' ? `.new${PACK_SUFFIX}` : '.new';
    return {
      step,
      draft: `${dirname(destinationOf(step) ?? subjectOf(step))}/${name}${ending}`,
      doomed: `${dirname(subjectOf(step))}/${name}${suffix === undefined ? '' : `-${suffix}`}.old`,
    };
  });
}
