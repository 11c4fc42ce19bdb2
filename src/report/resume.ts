import type { Policy } from '../model/policy.js';
import { shortId } from '../model/session.js';
import { command, spell } from '../model/wording/text.js';
import { type Changed, effectiveActions } from './change.js';
import { clean } from './style.js';

/** The command that resumes a session wherever it is. The policy knows the profiles and the vault, so it comes along. */
export function resumeThroughUs(id: string, policy: Policy, profile?: string): string {
  return clean(spell(command('resume', id, ...(profile === undefined ? [] : ['--profile', profile])), policy.program));
}

export function resumeLines(line: string | undefined): string[] {
  return line === undefined ? [] : ['Resume it with:', `  ${line}`];
}

/** What was done to bring a session back. */
export function broughtBackLines(changed: Changed): string[] {
  return effectiveActions(changed).flatMap(({ type, session, profile = '', to = '', reason }) => {
    const id = shortId(session?.id ?? '');
    if (type === 'handoff') return clean(`Copied ${id} from the backup ${profile} to ${to}.`);
    return type === 'restore' ? clean(`Restored ${id} to ${profile} ${reason}.`) : [];
  });
}
