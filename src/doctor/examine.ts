import { listOf } from '../model/collections.js';
import { LEVELS, type WordedFinding } from '../model/finding.js';
import type { Policy } from '../model/policy.js';
import type { CheckId } from '../model/policy-file.js';
import { spell } from '../model/wording/text.js';
import type { Examination } from './check.js';
import { CHECKS } from './checks/index.js';

export const CHECK_IDS = Object.keys(CHECKS) as CheckId[];

/** A check that is asked for by name runs even if the policy turns it off. */
export function checksToRun({ doctor }: Policy, only: readonly CheckId[] | undefined): CheckId[] {
  return CHECK_IDS.filter((id) => {
    const options = doctor.checks[id];
    return only?.includes(id) ?? (options ? options.level !== 'off' : !CHECKS[id].optIn);
  });
}

/** The gravest first. */
export async function examine(
  examination: Examination,
  ids: readonly CheckId[],
  isNamed: boolean,
): Promise<WordedFinding[]> {
  const findings: WordedFinding[] = [];
  const { program } = examination.policy;
  for (const id of ids) {
    const options = examination.policy.doctor.checks[id] ?? {};
    const chosen = options.level === 'off' ? undefined : options.level;
    for (const { level, message, fix, ...rest } of listOf(await CHECKS[id].run(examination, { ...options, isNamed }))) {
      findings.push({
        check: id,
        level: chosen ?? level ?? CHECKS[id].level,
        message: spell(message, program),
        fix: spell(fix, program),
        ...rest,
        words: { message, fix },
      });
    }
  }
  return findings.sort((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level));
}
