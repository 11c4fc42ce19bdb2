// Values of flags that several commands share.
import { InvalidArgumentError, Option } from 'commander';
import type { Origin } from '../model/session.js';

export interface OutputFlags {
  json?: boolean;
  plain?: boolean;
  verbose?: boolean;
}

export type ChangeFlags = OutputFlags & { dryRun?: boolean };

export const jsonOption = (): Option => new Option('--json', 'print JSON');
export const dryRunOption = (): Option => new Option('-n, --dry-run', 'show what would happen, and change nothing');
export const plainOption = (): Option => new Option('--plain', 'draw no borders');

const ORIGINS: readonly Origin[] = ['cli', 'ide', 'desktop', 'headless'];

export function originOption(): Option {
  return new Option(
    '--origin <origins>',
    `only sessions started from ${ORIGINS.join(', ')}; several with commas`,
  ).argParser((text) =>
    text.split(',').map((word) => {
      const origin = ORIGINS.find((it) => it === word.trim().toLowerCase());
      if (!origin) throw new InvalidArgumentError(`Use ${ORIGINS.join(', ')}.`);
      return origin;
    }),
  );
}

/** 0 is no limit. */
export function parseLimit(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text) || Infinity;
}

export function copyOption(): Option {
  return new Option('--copy <number>', 'of copies with different work, the one with this number in "sessions"')
    .conflicts('profile')
    .argParser((text) => {
      if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
      return Number(text);
    });
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
