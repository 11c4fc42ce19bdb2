// Notices about getting things out of the archive.
import { shortId } from '../../model/session.js';
import { count, formatBytes } from '../../model/units.js';
import { someOf } from '../../model/wording/lists.js';
import { quoted, type Text, text } from '../../model/wording/text.js';
import type { OfSession } from './commands.js';
import { says } from './wording.js';

export interface Salvage extends OfSession {
  /** Of the transcript. The totals are undefined when the pack's note is lost too. */
  bytes: number;
  ofBytes: number | undefined;
  isWhole: boolean;
  otherFiles: number;
  ofOtherFiles: number | undefined;
  isCertain: boolean;
}

export const salvageAdvice = (id: string): Text =>
  text`To get what lies before the damage: ${quoted('restore', id, '--salvage')}.`;
const acceptanceAdvice = (id: string): Text =>
  text`It is reported until ${quoted('restore', id, '--accept-loss')} moves it to the trash.`;

export const RESTORING = {
  'no-room': ({ folder, needed, free }: { folder: string; needed: number; free: number }) =>
    says(
      'conflict',
      `Nothing is restored: it takes ${formatBytes(needed)}, and the disk of ${folder} has ${formatBytes(free)} free.`,
      'Free some space, or restore fewer sessions at a time.',
    ),

  'not-restored-from-damage': ({ session, pack }: OfSession & { pack: string }) =>
    says('conflict', `${shortId(session)} is not restored: ${pack} is damaged.`, salvageAdvice(session)),

  'nothing-to-salvage': ({ session, pack }: OfSession & { pack: string }) =>
    says('conflict', `Nothing of ${shortId(session)} lies before the damage in ${pack}.`, acceptanceAdvice(session)),

  salvaged: ({ session, bytes, ofBytes, isWhole, otherFiles, ofOtherFiles, isCertain }: Salvage) => {
    const part = `the first ${formatBytes(bytes)}${ofBytes === undefined ? '' : ` of ${formatBytes(ofBytes)}`}`;
    const others =
      ofOtherFiles === undefined
        ? count(otherFiles, 'other file')
        : `${otherFiles} of ${count(ofOtherFiles, 'other file')}`;
    return says(
      'remains',
      `The damaged pack of ${shortId(session)} gives ${isWhole ? 'all' : part} of its conversation${ofOtherFiles === 0 ? '' : `, and ${others}`}.`,
      isCertain ? undefined : 'It does not tell where its damage starts, so some of that text may be garbled.',
    );
  },

  'damaged-pack-stays': ({ session }: OfSession) =>
    says('remains', `The damaged pack of ${shortId(session)} stays in the archive.`, acceptanceAdvice(session)),

  'left-in-archive': ({ session, paths }: { session?: string; paths: string[] }) =>
    says(
      'conflict',
      `The archive still has ${session === undefined ? 'what' : `something of ${shortId(session)} that`} no profile has: ${someOf(paths)}.`,
      'Copy what you want of it by hand, and delete it.',
    ),

  'left-in-former-vault': ({ folder, vault }: { folder: string; vault: string }) =>
    says(
      'conflict',
      `The archive's former folder (${folder}) still has sessions, which are not restored.`,
      `Move its content to ${vault}, and run this again.`,
    ),

  'archive-unlisted': ({ folder }: { folder: string }) =>
    says('conflict', `${folder} cannot be listed, and may have sessions that are not restored.`),
};
