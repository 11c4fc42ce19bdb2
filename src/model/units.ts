export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;
export const MONTH = 30 * DAY;
export const YEAR = 365 * DAY;

/** Rounds down, so that an age is never shown as past a limit that it has not reached. */
export function formatDuration(ms: number): string {
  if (ms >= YEAR && ms % YEAR === 0) return `${ms / YEAR}y`;
  if (ms >= 2 * DAY || ms === DAY) return `${Math.floor(ms / DAY)}d`;
  if (ms >= 2 * HOUR || ms === HOUR) return `${Math.floor(ms / HOUR)}h`;
  return `${Math.max(0, Math.floor(ms / MINUTE))}min`;
}

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  let value = bytes;
  let unit = 0;
  for (; value >= 999.5 && unit < BYTE_UNITS.length - 1; unit++) value /= 1000;
  return `${Number(value.toFixed(value < 100 ? 1 : 0))} ${BYTE_UNITS[unit] ?? ''}`;
}

/** The calendar day in the user's time zone. */
export function formatDay(time: number): string {
  const local = time - new Date(time).getTimezoneOffset() * MINUTE;
  return new Date(local).toISOString().slice(0, 10);
}

/** The last instant of that calendar day in the user's time zone. */
export function endOfDay(time: number): number {
  return new Date(time).setHours(23, 59, 59, 999);
}

export function formatNumber(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** With a plus where only the ends of a transcript were counted. */
export function formatTurns({ turns, hasMoreTurns }: { turns: number; hasMoreTurns?: true }): string {
  return hasMoreTurns ? `${turns}+ turns` : count(turns, 'turn');
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? noun : plural}`;
}

/** How many times smaller a session is packed, for estimates. docs/performance.md has the measurement. */
export const TYPICAL_PACK_RATIO = 6;

/** About what packing frees of that many bytes. */
export function packingGain(bytes: number): number {
  return Math.round(bytes * (1 - 1 / TYPICAL_PACK_RATIO));
}
