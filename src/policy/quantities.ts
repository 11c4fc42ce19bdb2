import { UserError } from '../model/errors.js';
import type { PruneLimit } from '../model/policy.js';
import { DAY, HOUR, MINUTE, MONTH, WEEK, YEAR } from '../model/units.js';

const spelled = (amount: number, words: string): [string, number][] => words.split(' ').map((word) => [word, amount]);

const TIME_UNITS = new Map([
  ...spelled(MINUTE, 'min mins minute minutes'),
  ...spelled(HOUR, 'h hr hrs hour hours'),
  ...spelled(DAY, 'd day days'),
  ...spelled(WEEK, 'w wk wks week weeks'),
  ...spelled(MONTH, 'mo mos month months'),
  ...spelled(YEAR, 'y yr yrs year years'),
]);

const SIZE_UNITS = new Map([
  ...spelled(1, 'b byte bytes'),
  ...spelled(1e3, 'kb kilobyte kilobytes'),
  ...spelled(1e6, 'mb megabyte megabytes'),
  ...spelled(1e9, 'gb gigabyte gigabytes'),
  ...spelled(1e12, 'tb terabyte terabytes'),
  ...spelled(2 ** 10, 'kib'),
  ...spelled(2 ** 20, 'mib'),
  ...spelled(2 ** 30, 'gib'),
  ...spelled(2 ** 40, 'tib'),
]);

const LONGEST = 1000 * YEAR;

function split(text: string, kind: string, example: string): { amount: number; unit: string } {
  if (/\d,\d/.test(text)) {
    throw new UserError(`the comma in "${text}" could mean thousands or a fraction: leave it out, or write a point`);
  }
  const [, amount, unit] = /^(\d+(?:\.\d+)?|\.\d+)\s*([a-z%]*)$/.exec(text.trim().toLowerCase()) ?? [];
  if (amount === undefined || unit === undefined) {
    throw new UserError(`"${text}" is not ${kind}: write one number and its unit, such as ${example}`);
  }
  return { amount: Number(amount), unit };
}

export function parseDuration(text: string): number {
  const { amount, unit } = split(text, 'a duration', '30d');
  if (amount === 0) throw new UserError(`a duration must be longer than zero, and "${text}" is not`);
  if (unit === '') throw new UserError(`"${text}" has no unit: for days, write ${amount}d`);
  if (unit === 'm')
    throw new UserError(`"${text}" is ambiguous: write ${amount}mo for months or ${amount}min for minutes`);
  const scale = TIME_UNITS.get(unit);
  if (scale === undefined) throw new UserError(`"${unit}" is not a unit of time: use min, h, d, w, mo or y`);
  if (amount * scale > LONGEST) throw new UserError(`"${text}" is longer than 1000 years`);
  return Math.ceil(amount * scale);
}

export function parseSize(text: string): number {
  const { amount, unit } = split(text, 'a size', '500MB');
  if (unit === '') throw new UserError(`"${text}" has no unit: write ${amount}MB or ${amount}GB`);
  if (/^[kmgt]$/.test(unit)) {
    const prefix = unit.toUpperCase();
    throw new UserError(`"${text}" is ambiguous: write ${amount}${prefix}B or ${amount}${prefix}iB`);
  }
  const scale = SIZE_UNITS.get(unit);
  if (scale === undefined) throw new UserError(`"${unit}" is not a unit of size: use KB, MB, GB, KiB, MiB or GiB`);
  const bytes = Math.round(amount * scale);
  if (bytes === 0) throw new UserError(`a size must be larger than zero, and "${text}" is not`);
  if (!Number.isSafeInteger(bytes)) throw new UserError(`"${text}" is larger than any disk`);
  return bytes;
}

export function parsePruneLimit(value: string | number): PruneLimit {
  const { amount, unit } = split(String(value), 'a limit', '50%');
  if (unit === '' && Number.isSafeInteger(amount)) return { count: amount };
  if (unit === '%' && amount <= 100) return { share: amount / 100 };
  throw new UserError(`"${value}" is not a limit: write a share up to 100%, or a whole number of sessions`);
}
