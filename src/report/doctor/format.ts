import type { Diagnosis, Finding } from '../../model/finding.js';
import { isWithin } from '../../model/paths.js';
import { count } from '../../model/units.js';
import type { Style } from '../style.js';

export interface Audience extends Style {
  /** Paths below it are given from it, which is how CI systems find a file in their checkout. */
  cwd: string;
  version: string;
  /** Where the policy would be, for a user who has none. */
  usualPolicyFile: string;
}

export type Format = (diagnosis: Diagnosis, audience: Audience) => string;

export function fromCheckout(file: string, { cwd }: Audience): string {
  return cwd !== '/' && file !== cwd && isWithin(file, cwd) ? file.slice(cwd.length + 1) : file;
}

export function placeOf({ file, line }: Finding, audience: Audience): string | undefined {
  return file === undefined ? undefined : fromCheckout(file, audience) + (line === undefined ? '' : `:${line}`);
}

export function tally({ findings, checks }: Diagnosis): string {
  const amount = (wanted: string): number => findings.filter(({ level }) => level === wanted).length;
  const found =
    findings.length === 0
      ? 'nothing found'
      : `${count(amount('error'), 'error')}, ${count(amount('warn'), 'warning')}, ${count(amount('info'), 'note')}`;
  const skipped = checks.filter(({ isSkipped }) => isSkipped).length;
  const unseen = skipped === 0 ? '' : ` ${skipped} skipped, since there is no store on this machine.`;
  return `${count(checks.length, 'check')}: ${found}.${unseen}`;
}
