// Notices about other machines.
import { shellQuote } from '../../model/paths.js';
import { count } from '../../model/units.js';
import { someIds } from '../../model/wording/lists.js';
import { quoted, text } from '../../model/wording/text.js';
import { says } from './wording.js';

export interface LeftBehind {
  profile: string;
  lacking: number;
  all: number;
  host: string;
  vault: string;
  marker: string;
}

export const OTHER_MACHINES = {
  'left-behind': ({ profile, lacking, all, host, vault, marker }: LeftBehind) =>
    says(
      'left-behind',
      `${lacking} of ${count(all, 'session')} of ${profile} stayed behind, in the archive of the machine ${host} (${vault}).`,
      text`Before that machine is wiped, run ${quoted('bundle', 'FILE', '--all')} there and ${quoted('import', 'FILE')} here, or import a copy of that folder. To do without them, delete ${shellQuote(marker)}.`,
    ),

  'vault-of-another': ({ path, host }: { path: string; host: string }) =>
    says(
      'conflict',
      `Another machine (${host}) writes to the archive in ${path}, so nothing in it is changed from here.`,
      text`Give this machine a folder of its own under "vault:", and then get the sessions with ${quoted('import', path)}. If the other machine is gone, run ${quoted('apply', '--take-over-vault')}.`,
    ),

  'no-profile-of-this-host': ({ hosts }: { hosts: string[] }) =>
    says(
      'policy',
      `This machine's name is none of those under "host" (${hosts.join(', ')}), so it only reads those profiles, and copies to none.`,
      'If it was renamed, write the new name there.',
    ),

  'copies-stay-on-host': ({ profile, host, ids }: { profile: string; host: string; ids: string[] }) =>
    says(
      'remains',
      `The profile ${profile}, which only ${host} writes to, keeps ${count(ids.length, 'session')} (${someIds(ids)}).`,
      `Run the same command on ${host}.`,
    ),
};
