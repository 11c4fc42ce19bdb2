import { execFileSync } from 'node:child_process';
import { once } from '../model/collections.js';
import { attempt } from '../model/errors.js';

const ANSWER_TIME = 5000;

/** A Mac's name from its sharing settings. Its host name may come from DHCP, and change with the network. */
export const localHostName = once((): string | undefined => {
  if (process.platform !== 'darwin') return undefined;
  // cron's PATH lacks the folder that scutil is in.
  return ask('scutil') ?? ask('/usr/sbin/scutil');
});

function ask(scutil: string): string | undefined {
  const options = { encoding: 'utf8', stdio: 'pipe', timeout: ANSWER_TIME } as const;
  return attempt(() => execFileSync(scutil, ['--get', 'LocalHostName'], options).trim()) || undefined;
}
