import { shellQuote } from '../model/paths.js';
import type { Policy } from '../model/policy.js';
import { shortId } from '../model/session.js';
import { programFor } from '../model/wording/commands.js';
import { type Changed, effectiveActions } from './change.js';
import { clean } from './style.js';

/** The command that resumes a session wherever it is. The policy knows the profiles and the vault, so it comes along. */
export function resumeThroughUs(id: string, policy: Policy, profile?: string): string {
  const words = [
    programFor(policy),
    'resume',
    id,
    ...(profile === undefined ? [] : ['--profile', shellQuote(profile)]),
  ];
  return clean(words.join(' '));
}

export function resumeLines(command: string | undefined): string[] {
  return command === undefined ? [] : ['Resume it with:', `  ${command}`];
}

/** What was done to bring a session back. */
export function broughtBackLines(changed: Changed): string[] {
  return effectiveActions(changed).flatMap(({ type, session, profile = '', to = '', reason }) => {
    const id = shortId(session?.id ?? '');
    if (type === 'handoff') return clean(`Copied ${id} from the backup ${profile} to ${to}.`);
    return type === 'restore' ? clean(`Restored ${id} to ${profile} ${reason}.`) : [];
  });
}
