import { UserError } from '../model/errors.js';
import type { Places } from '../model/places.js';
import { isAbsent } from './source.js';

export function defaultPolicyFile({ configDir }: Places): string {
  return `${configDir}/policies.yaml`;
}

/** Never looks in the current directory: a cloned repository must not be able to delete anything. */
export function findPolicyFile(places: Places): string | undefined {
  const found = [defaultPolicyFile(places), `${places.configDir}/policies.yml`].filter((file) => !isAbsent(file));
  if (found.length > 1) throw new UserError(`both ${found.join(' and ')} exist: keep one of them`);
  return found[0];
}
