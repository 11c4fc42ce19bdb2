// Notices of the commands that people type.
import { shortId } from '../../model/session.js';
import { count } from '../../model/units.js';
import { someIds, someOf } from '../../model/wording/lists.js';
import { command, quoted, type Text, text } from '../../model/wording/text.js';
import { toReadCopy } from './copies.js';
import { says } from './wording.js';

export interface OfSession {
  session: string;
}

const RELINK_LATER = 'When it is back, run this again for its copies.';

export const COMMANDS = {
  // clear, prune
  spared: (figures: { session?: string; profile: string; ids: string[]; reason: string; isRetained: boolean }) => {
    const { ids, profile, reason, isRetained } = figures;
    const who = ids.length === 1 ? someIds(ids) : `Each of ${ids.length} (${someIds(ids)})`;
    return says(
      'conflict',
      `${who} stays in ${profile}: ${reason}.`,
      isRetained ? 'Pass --ignore-policy to remove it anyway.' : undefined,
    );
  },

  'only-for-good': ({ session, isTrashed }: OfSession & { isTrashed: boolean }) =>
    says(
      'remains',
      `${shortId(session)} ${isTrashed ? 'is in the trash already' : 'has nothing left that could go to the trash'}.`,
      'Pass --permanent to delete it for good.',
    ),

  'traces-unknown': () =>
    says(
      'unswept',
      'A profile or the archive is offline or unreadable and may hide sessions, so nothing counts as a leftover.',
    ),

  // handoff
  'name-lost': ({ profile }: OfSession & { profile: string }) =>
    says(
      'diverged',
      `Only the copy that was in ${profile} had a name.`,
      'If a rule retains by name, use /rename again.',
    ),

  // pin
  'pinned-without-vault': ({ vault }: OfSession & { vault: string }) =>
    says(
      'offline',
      `The archive (${vault}) is offline.`,
      text`The pin holds, and the first ${quoted('apply')} that finds the archive keeps a copy there.`,
    ),

  'pinned-in-part': ({ cause }: OfSession & { cause: string }) =>
    says(
      'not-copied',
      `The archive may lack a part of it: ${cause}.`,
      text`The pin holds, and each ${quoted('apply')} tries again.`,
    ),

  // relink
  'relink-misses-trash': ({ ids, folder }: { ids: string[]; folder: string }) =>
    says(
      'remains',
      `The trash holds ${count(ids.length, 'session')} of ${folder}.`,
      text`Before it expires, run this and relink again: ${command('restore', ...ids.map((id) => shortId(id)))}`,
    ),

  'relink-misses-profile': ({ profile }: { profile: string }) =>
    says('offline', `The profile ${profile} is offline.`, RELINK_LATER),

  'relink-misses-vault': () =>
    says(
      'offline',
      'The archive is offline.',
      text`${RELINK_LATER} Its copies of retained sessions follow with the next ${quoted('apply')}.`,
    ),

  // restore
  'not-restored': ({ session, cause }: OfSession & { cause: Text }) =>
    says('conflict', text`${shortId(session)} is not restored: ${cause}.`),

  'only-moved': ({ session, folder, copyFollows }: OfSession & { folder: string; copyFollows: boolean }) =>
    says(
      'remains',
      `${shortId(session)} was only moved to ${folder}${copyFollows ? ', and so is its copy in the archive' : ''}.`,
      text`If its project moved too: ${command('relink', 'OLD', 'NEW')}`,
    ),

  'earlier-copy-in-trash': ({ session, profile, copy }: OfSession & { profile: string; copy: number }) =>
    says(
      'remains',
      `The trash also holds an earlier ${shortId(session)} from ${profile}, with other work.`,
      toReadCopy({ session, copy }),
    ),

  'back-in-vault': ({ session }: OfSession) =>
    says(
      'remains',
      `${shortId(session)} goes back to the archive, where it was.`,
      'Restore it once more to have it in its profile.',
    ),

  // trash empty --older-text
  'older-text-elsewhere': ({
    session,
    profiles,
    isInTrash,
  }: OfSession & { profiles: string[]; isInTrash: boolean }) => {
    const places = [...profiles.map((name) => `the profile ${name}`), ...(isInTrash ? ['the trash'] : [])];
    return says(
      'remains',
      `${shortId(session)} is also in ${places.join(' and ')}, which may have the older text too.`,
    );
  },

  // undo
  'undo-too-late': ({ run, actions }: { run: string; actions: number }) =>
    says(
      'irreversible',
      `${count(actions, 'action')} of run ${run} cannot be undone: the files were deleted for good.`,
    ),

  'undo-blocked': ({ run, actions, cause }: { run: string; actions: number; cause: Text }) =>
    says('conflict', text`${count(actions, 'action')} of run ${run} cannot be undone: ${cause}.`),

  'undo-leaves-exports': ({ paths }: { paths: string[] }) =>
    says(
      'remains',
      `Undo leaves ${count(paths.length, 'exported file')} alone, which changed since or had the only text of a session: ${someOf(paths)}`,
    ),

  'cleanup-returns': (figures: {
    profile: string;
    days: number;
    sessions: number;
    saved: number;
    settings: string;
  }) => {
    const { profile, days, sessions, saved, settings } = figures;
    const loss = saved > 0 ? ` (the archive has ${saved} of them)` : ', for good';
    return says(
      'settings',
      `Claude Code's own cleanup in ${profile} goes back to ${count(days, 'day')}, and will delete ${count(sessions, 'session')} when it next runs${loss}.`,
      `To prevent that, first raise cleanupPeriodDays in ${settings}.`,
    );
  },
};
