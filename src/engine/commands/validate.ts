import type { ValidateOutput } from '../../model/outputs/validate.js';
import type { Places } from '../../model/places.js';
import { PolicyError } from '../../policy/problems.js';
import { policyAt, requirePolicyFile } from '../context.js';

/** Checks the named policy, or the user's own, without looking at any store. */
export function validate(named: string | undefined, places: Places): ValidateOutput {
  try {
    return { valid: true, file: requirePolicyFile(policyAt(named, places)), errors: [] };
  } catch (error) {
    if (!(error instanceof PolicyError)) throw error;
    const errors = error.problems.map(({ file, line, column, message }) => ({ file, line, column, message }));
    return { valid: false, file: named ?? errors[0]?.file ?? '', errors };
  }
}
