// Notices about the profiles, the vault and the trash.
import type { Marker } from '../../model/inventory.js';
import { shellQuote } from '../../model/paths.js';
import { shortId } from '../../model/session.js';
import { PIN_RULE } from '../../model/stored/pins.js';
import { count, formatBytes } from '../../model/units.js';
import { someIds } from '../../model/wording/lists.js';
import { accessAdvice, offlineCause } from '../../model/wording/offline.js';
import { command, quoted, sentences, shellLine, text, type Text } from '../../model/wording/text.js';
import { type InProfile, says } from './wording.js';

export interface Offline {
  path: string;
  marker: Marker;
}

function offlineAdvice(marker: Marker, ifKnown: Text = 'What depends on it waits.'): Text {
  return accessAdvice(marker) ?? (marker.recorded ? ifKnown : 'If it is new, make the folder first.');
}

export function ifAbridgedOnPurpose(id: string | undefined): Text {
  if (id === undefined) return '';
  return text`If you took lines out of ${shortId(id)} on purpose: ${quoted('restore', shortId(id), '--accept-loss')}.`;
}

export const STORES = {
  'profile-offline': ({ profile, path, marker }: Offline & { profile: string }) =>
    says('offline', `The profile ${profile} (${path}) is offline${offlineCause(marker)}.`, offlineAdvice(marker)),

  'vault-offline': ({ path, marker }: Offline) =>
    says(
      'offline',
      `The archive (${path}) is offline, so nothing is packed or copied there${offlineCause(marker)}.`,
      offlineAdvice(marker),
    ),

  'export-folder-offline': ({ path, marker }: Offline) =>
    says(
      'offline',
      `The export folder ${path} is offline${offlineCause(marker)}.`,
      offlineAdvice(
        marker,
        text`What depends on it waits. If you deleted it, start it again with: ${shellLine(`mkdir -p ${shellQuote(path)} && touch ${shellQuote(marker.path)}`)}`,
      ),
    ),

  'profile-unlisted': ({ profile, path }: { profile: string; path: string }) =>
    says(
      'offline',
      `The profile ${profile} (${path}) is known only from the archive, so no rule retains its new sessions.`,
      'If it is in use, declare it under "profiles".',
    ),

  'blind-spot': ({ path }: Pick<InProfile, 'profile'> & { path: string }) =>
    says('unswept', `${path} cannot be read and may hide sessions, so no leftover is pruned.`),

  'former-vault': ({ folder, vault }: { folder: string; vault: string }) =>
    says(
      'remains',
      `The former archive (${folder}) still holds sessions, which no rule or command sees.`,
      `Move its content to ${vault}.`,
    ),

  vanished: ({ profile, ids, abridged }: { profile: string; ids: string[]; abridged: string | undefined }) =>
    says(
      'vanished',
      `${count(ids.length, 'session')} went missing from ${profile}, whole or in part (${someIds(ids)}).`,
      sentences(text`The archive has it all: run ${quoted('restore', '--vanished')}.`, ifAbridgedOnPurpose(abridged)),
    ),

  'last-copy-lost': ({ ids }: { ids: string[] }) =>
    says(
      'lost',
      `Something else has deleted the last copy of ${count(ids.length, 'session')} from the archive.`,
      text`See ${quoted('doctor', '--only', 'vault-integrity')}.`,
    ),

  overwritten: (figures: InProfile & { bytesThen: number; bytesNow: number; fullerIn: string | undefined }) => {
    const { session, profile, bytesThen, bytesNow, fullerIn } = figures;
    const id = shortId(session);
    const sizes = `${formatBytes(bytesThen)} then, ${formatBytes(bytesNow)} now`;
    return says(
      'overwritten',
      `The transcript of ${id} in ${profile} was cut short or overwritten in place since a run saw it (${sizes}). The archive has the same file, so it lost the same.`,
      sentences(
        fullerIn === undefined
          ? 'Only a backup can bring it back.'
          : text`To bring back the copy in ${fullerIn}: ${quoted('handoff', profile, id, '-s', fullerIn, '--copy')}.`,
        text`To go on with what is left: ${quoted('restore', id, '--accept-loss')}.`,
      ),
    );
  },

  'older-text': ({ session, profile, since }: InProfile & { since: 'left' | 'continued' | 'unchanged' }) => {
    const id = shortId(session);
    const back = {
      left: text`${quoted('restore', id)}, then ${quoted('restore', id, '--older-text')}`,
      continued: text`${quoted('restore', id, '--older-text', '--force')}, which moves what was said since to the trash`,
      unchanged: quoted('restore', id, '--older-text'),
    }[since];
    return says(
      'older-text',
      `The text of ${id} in ${profile} was changed, and the archive still has the older text.`,
      text`To delete that for good: ${quoted('trash', 'empty', '--session', id, '--older-text', '--yes')}. To bring it back: ${back}.`,
    );
  },

  'retained-in-trash': ({ session, rule }: InProfile & { rule: string }) =>
    says(
      'remains',
      `${shortId(session)} is in the trash. ${rule === PIN_RULE ? 'Its pin' : `The rule "${rule}"`} keeps it from expiring.`,
      text`To get it back: ${command('restore', shortId(session))}`,
    ),
};
