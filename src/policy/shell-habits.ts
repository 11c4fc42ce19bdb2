// Shell syntax in a policy's values. Taken literally it would match nothing, and so void a rule in silence.
import { UserError } from '../model/errors.js';

export function refuseShellPath(text: string): void {
  if (/^\$|\$(?:\{|[A-Z][A-Z_]+\b)/.test(text))
    throw new UserError(`variables are not expanded in "${text}": spell it out, with ~ for your home`);
  if (text.includes('\\ ')) throw new UserError(`a space needs no backslash here: leave it out of "${text}"`);
  if (/\s\/|[\s,]~\/|\n/.test(text))
    throw new UserError('this is read as one path: for several, write a list, as in [~/a, ~/b]');
}

/** For the name of a host or a branch. */
export function refuseShellName(text: string): void {
  if (text.startsWith('!')) throw new UserError(`"!" does not negate in "${text}": name what is meant`);
  if (/\s/.test(text)) throw new UserError('this is read as one name: for several, write a list, as in [a, b]');
}
