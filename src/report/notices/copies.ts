// Notices about the copies that one session has.
import { shortId } from '../../model/session.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { command, type Text, text } from '../../model/wording/text.js';
import { says } from './wording.js';

export interface OfCopy {
  session: string;
  /** The number that `--copy` takes. */
  copy: number;
}

export function placeInWords({ place, profile }: Pick<SessionCopy, 'place' | 'profile'>): string {
  return {
    profile,
    vault: `the archive of ${profile}`,
    trash: 'the trash',
    conflict: `a conflict copy in ${profile}`,
  }[place];
}

export const toReadCopy = ({ session, copy }: OfCopy): Text =>
  text`To read it: ${command('show', shortId(session), '--copy', String(copy))}`;

export const COPIES = {
  'other-work': (figures: OfCopy & Pick<SessionCopy, 'place' | 'profile'>) =>
    says('diverged', `${shortId(figures.session)} has other work in ${placeInWords(figures)}.`, toReadCopy(figures)),

  'newer-work-in-profile': (figures: OfCopy) =>
    says(
      'conflict',
      `${shortId(figures.session)} is not restored: its profile has a transcript with other work, which is newer. The older copy stays where it is.`,
      toReadCopy(figures),
    ),
};
