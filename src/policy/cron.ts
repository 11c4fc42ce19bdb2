import { type CronExpression, CronExpressionParser } from 'cron-parser';
import { Settings } from 'luxon';
import { errorMessage, UserError } from '../model/errors.js';
import type { Schedule } from '../model/policy.js';
import { HOUR } from '../model/units.js';
import { suggest } from './suggest.js';

type Timing = Pick<Schedule, 'cron' | 'timezone'>;

// Otherwise luxon, under cron-parser, asks the system for its locale, which is slow and makes no difference here.
Settings.defaultLocale = 'en-US';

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
  // The library knows "last" and "hashed" only as capitals.
  const cron = fields.join(' ').replace(/(?<![a-z])[hl](?![a-z])/g, (letter) => letter.toUpperCase());
  try {
    // Taking one step finds a date that never comes, such as 30 February.
    timesAfter({ cron, timezone: 'UTC' }, 0).next();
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
export function nextRun(timing: Timing, time: number): number {
  // The library drops or repeats a night's run if it starts in the hour after the clocks change, so it starts earlier.
  const times = timesAfter(timing, time - 3 * HOUR);
  let next = times.next().getTime();
  while (next <= time) next = times.next().getTime();
  return next;
}

function timesAfter({ cron, timezone }: Timing, time: number): CronExpression {
  return CronExpressionParser.parse(cron, { currentDate: new Date(time), tz: timezone, hashSeed: cron });
}
