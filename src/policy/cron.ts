import { CronExpressionParser } from 'cron-parser';
import { errorMessage, UserError } from '../model/errors.js';
import type { Schedule } from '../model/policy.js';
import { suggest } from './suggest.js';

type Timing = Pick<Schedule, 'cron' | 'timezone'>;

const SHORTHANDS = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
]);

/** Five valid cron fields. The library alone would take any number of them, and read a sixth as seconds. */
export function parseCron(text: string): string {
  const typed = text.trim().toLowerCase();
  const fields = (SHORTHANDS.get(typed) ?? typed).split(/\s+/);
  if (fields.length === 1 && /^@?[a-z]+$/.test(typed)) {
    throw new UserError(`"${text}" is not a schedule: ${suggest(typed, [...SHORTHANDS.keys()])}`);
  }
  if (fields.length !== 5) {
    const seconds = fields.length === 6 ? ' (the first of six would mean seconds)' : '';
    throw new UserError(`a schedule has five fields, as in "30 3 * * *", and this has ${fields.length}${seconds}`);
  }
  const cron = fields.join(' ');
  try {
    // Taking one step finds a date that never comes, such as 30 February.
    nextRun({ cron, timezone: 'UTC' }, 0);
  } catch (error) {
    throw new UserError(`"${text}" is not a schedule: ${errorMessage(error)}`);
  }
  return cron;
}

export function parseTimezone(text: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: text }).resolvedOptions().timeZone;
  } catch {
    throw new UserError(`"${text}" is not a time zone: write an IANA name such as Europe/Berlin`);
  }
}

/** The first scheduled time after `time`. */
export function nextRun({ cron, timezone }: Timing, time: number): number {
  return CronExpressionParser.parse(cron, { currentDate: new Date(time), tz: timezone, hashSeed: cron })
    .next()
    .getTime();
}
