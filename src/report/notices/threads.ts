// What Codex keeps of a thread after a deletion for good. Logs keep these, so they quote none of it.
import { someSessions } from '../../model/wording/lists.js';
import { says } from './wording.js';

const ADVICE = 'While Codex is closed, "codex delete --force ID" deletes the rest, with its subagents.';

export const THREADS = {
  'thread-records-stay': ({ path, ids, cause }: { path: string; ids: string[]; cause: string }) =>
    says('remains', `Codex keeps the name or text of ${someSessions(ids)} in ${path}: ${cause}.`, ADVICE),
  'thread-records-unread': ({ profile, ids }: { profile: string; ids: string[] }) =>
    says(
      'remains',
      `Codex may keep the name and text of ${someSessions(ids)} in the profile ${profile}, which this run does not read.`,
      ADVICE,
    ),
  'thread-residue-stays': ({ path }: { path: string }) =>
    says(
      'remains',
      `Codex's databases (${path}/*.sqlite) keep deleted text in their unused pages and their log, until Codex writes over it. So do its memories, if it makes any.`,
    ),
};
