import { UserError } from '../model/errors.js';
import { parseDuration } from './quantities.js';

/**
 * A date, a date and time, or a distance from now. A date is in the local time zone, and means its first or its
 * last instant. A distance without a sign goes in the direction of `bare`.
 */
export function parseMoment(text: string, now: number, edge: 'start' | 'end', bare: 1 | -1): number {
  const typed = text.trim();
  const date = /^\d{4}-\d\d-\d\d/.exec(typed)?.[0];
  if (date === undefined) {
    const [, sign, distance] = /^([+-]?)([\d.].*)$/.exec(typed) ?? [];
    if (distance !== undefined && !/[-/:]/.test(distance))
      return now + (sign ? Number(`${sign}1`) : bare) * parseDuration(distance);
  } else if (!Number.isNaN(Date.parse(date)) && new Date(date).toISOString().startsWith(date)) {
    const time = Date.parse(typed === date ? `${date}T${edge === 'start' ? '00:00:00' : '23:59:59.999'}` : typed);
    if (!Number.isNaN(time)) return time;
  }
  throw new UserError(
    `"${text}" is not a time: write a date such as 2027-03-31, or a distance such as ${bare > 0 ? '+90d' : '7d'}`,
  );
}
