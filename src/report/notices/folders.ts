// Notices about projects whose folder is not here, or that the client has deleted.
import { count, formatDay } from '../../model/units.js';
import { command, quoted, sentences, type Text, text } from '../../model/wording/text.js';
import { says } from './wording.js';

/** How many sessions the policy will prune, and when. */
export interface Prunes {
  sessions: number;
  first: number | 'now';
  last: number | 'now';
}

export interface Folder {
  project: string;
  sessions: number;
  guesses: readonly string[];
  prunes: Prunes | undefined;
}

function fate(prunes: Prunes | undefined): string {
  if (!prunes) return 'The policy prunes none of them.';
  const [first, last] = [prunes.first, prunes.last].map((time) => (time === 'now' ? time : formatDay(time)));
  const when = first !== last ? `between ${first} and ${last}` : first === 'now' ? first : `on ${first}`;
  return `The policy prunes ${prunes.sessions} of them ${when}.`;
}

export function whereItSeemsToBe(guesses: readonly string[]): string {
  if (guesses.length === 0) return '';
  return guesses.length === 1 ? `It seems to be at ${guesses[0]} now.` : `It may be at ${guesses.join(' or ')} now.`;
}

export function relinkOrClear(project: string, guesses: readonly string[], hasSubfolders = false): Text {
  const relink = quoted('relink', project, (guesses.length === 1 && guesses[0]) || 'NEW');
  const clear = quoted('clear', project, ...(hasSubfolders ? ['--under'] : []));
  return text`If it has moved, run ${relink}. If not, ${clear} lets you pick what goes.`;
}

export const FOLDERS = {
  'missing-folder': ({ project, sessions, guesses, prunes, hasSubfolders }: Folder & { hasSubfolders: boolean }) =>
    says(
      prunes ? 'orphaned' : 'missing-folder',
      sentences(
        `${project} is gone, and leaves ${count(sessions, 'session')}.`,
        fate(prunes),
        whereItSeemsToBe(guesses),
      ),
      relinkOrClear(project, guesses, hasSubfolders),
    ),

  'more-missing-folders': ({ folders, sessions, prunes }: Pick<Folder, 'sessions' | 'prunes'> & { folders: number }) =>
    says(
      prunes ? 'orphaned' : 'missing-folder',
      `Also gone: ${count(folders, 'other folder')}, with ${count(sessions, 'session')}. ${fate(prunes)}`,
      text`${quoted('doctor', '--only', 'orphans')} has the commands for each.`,
    ),

  'purged-project': ({ profile, project, sessions }: { profile: string; project: string; sessions: number }) =>
    says(
      'purged',
      `Claude Code has deleted the sessions of ${project}, as "claude purge" does. The archive still has ${count(sessions, 'session')} of that project, from ${profile}.`,
      text`To delete those too, for good: ${command('clear', project, '--all', '--permanent')}`,
    ),

  'unknown-purge': () =>
    says(
      'remains',
      'Claude Code has deleted a session that no run had seen. If that was "claude purge", the archive may still have others of its project.',
      text`To delete those too, for good: ${command('clear', 'FOLDER', '--all', '--permanent')}`,
    ),

  'foreign-folder': ({ project, sessions, guesses, prunes }: Folder) =>
    says(
      'policy',
      `${project} is a folder of a container or another system, with ${count(sessions, 'session')}. ${fate(prunes)} A rule retains ${guesses.join(' and ')}.`,
      text`If that is the same project, run: ${command('relink', project, (guesses.length === 1 && guesses[0]) || 'NEW')}`,
    ),
};
