import { UserError } from '../model/errors.js';
import type { Cli } from './cli.js';

/** `--yes` answers for the user. Without it and without a terminal, nobody can. */
export async function isConfirmed(question: string, { yes }: { yes?: boolean }, { terminal }: Cli): Promise<boolean> {
  if (yes) return true;
  if (!terminal.isInteractive) throw new UserError('there is no terminal to confirm on: pass --yes');
  return terminal.confirm(question);
}
