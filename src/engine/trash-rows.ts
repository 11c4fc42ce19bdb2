// Sessions in the trash, in the form that a listing shows.
import { factsFrom } from '../inventory/claude/transcript/facts.js';
import { runJobs } from '../inventory/threads/run-jobs.js';
import { sumBy } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import type { Item, Session } from '../model/session.js';
import type { TrashedSession } from '../planner/commands/trashed-sessions.js';

/** What the session's trash entry holds. */
export function itemsInTrash({ entry }: TrashedSession, { probes }: Inventory): Item[] {
  return entry.paths.flatMap(({ stored }) => {
    const tree = probes.treeAt(`${entry.folder}/${stored}`);
    if (!tree) return [];
    const { path, files, folders, changedAt, problem } = tree;
    return { path, files, folders, changedAt, problem, slot: stored, role: 'side' };
  });
}

/** No cache has the facts of a removed session, so the transcripts are read. Such a `Session` is not to be planned on. */
export async function asListed(trashed: readonly TrashedSession[], inventory: Inventory): Promise<Session[]> {
  const scanned = await runJobs(
    'scan',
    trashed.map(({ transcript }) => [{ file: transcript, earlier: undefined }]),
    sumBy(trashed, ({ transcript }) => transcript.size),
  );
  return trashed.map((session, at) => {
    const { id, profile, project, transcript, entry } = session;
    const [, result] = scanned[at]?.[0] ?? [];
    return {
      ...factsFrom(result && 'reading' in result ? result.reading : { turns: 0 }, transcript.mtimeMs),
      key: entry.folder,
      id,
      profile,
      standing: 'present',
      inProfile: { folder: '', transcript, items: itemsInTrash(session, inventory) },
      inVault: undefined,
      project: project ?? undefined,
      directory: 'unknown',
      missingSince: undefined,
      running: false,
      restoredAt: undefined,
      purged: false,
      unreadable: undefined,
      behindLink: false,
    };
  });
}
