// Files that belong to no session and may quote one: hooks' and MCP servers' logs, the `sessions-index.json` of older
// clients, copies of the prompt history, a team's inboxes. They are shared, so a deletion for good only names them.
import { memoize, unique } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { Leftover, Profile } from '../../model/inventory.js';
import type { TrashIndex } from '../../model/stored/trash.js';
import type { TextProbes } from '../../model/text-probes.js';
import { listableEntriesIn, listableNamesIn, treeAt } from '../../system/trees.js';
import { isUnknownFolder } from './layout.js';
import { isAgentTranscript } from './names.js';
import { idInName, idNamedBy, UUID } from '../../model/ids.js';
import { ACCOUNT_FILE, CREDENTIALS_FILE, HISTORY_FILE, isMemoryPath } from './slots.js';
import { slugOfPlan } from '../names.js';
import { blocksOf } from '../json-lines.js';

const ANY_ID = new RegExp(UUID, 'g');
/** These have ids and none of a session's words, also as backups. */
const WITHOUT_WORDS = [ACCOUNT_FILE, CREDENTIALS_FILE, 'stats-cache.json', '.sessionctl.'];

export function mentionProbe(
  profiles: readonly Profile[],
  leftovers: readonly Leftover[],
  trash: TrashIndex,
): TextProbes['filesMentioning'] {
  const stores = profiles.flatMap((it) => (it.availability === 'online' && it.clientHasRun !== false ? it.store : []));
  const idsIn = memoize((path: string) => attempt(() => idsInFile(path)) ?? []);
  return (ids, folders) => {
    const paths = [
      ...stores.flatMap(({ root }) => unownedFilesOf(root)),
      ...sweptFilesIn(trash),
      ...stores.flatMap(({ projects }) => [...folders].flatMap((folder) => unownedFilesIn(`${projects}/${folder}`))),
      ...leftovers.flatMap(({ id, slug, item: { role, slot, files } }) => {
        // The logs of all projects can take gigabytes.
        const isElsewhere = role === 'log' && !folders.has(slot.split('/')[1] ?? '');
        return id !== undefined || slug !== undefined || isElsewhere ? [] : pathsOf(files);
      }),
    ];
    const mentions = (path: string): boolean =>
      !WITHOUT_WORDS.some((name) => path.includes(`/${name}`)) && idsIn(path).some((id) => ids.has(id));
    return unique([...paths.filter(mentions), ...stores.flatMap(({ root }) => filesOfTeams(root, mentions))]);
  };
}

function unownedFilesOf(root: string): string[] {
  return listableEntriesIn(root).flatMap((entry) => {
    const isUnowned = entry.isDirectory() ? isUnknownFolder(entry.name) : entry.name !== HISTORY_FILE;
    return isUnowned ? filesAt(`${root}/${entry.name}`) : [];
  });
}

/** What is named after a session or its plan goes with that session. */
function sweptFilesIn(trash: TrashIndex): string[] {
  return trash
    .entries()
    .flatMap(({ session, folder, paths }) => (session ? [] : paths.map((it) => ({ ...it, folder }))))
    .flatMap(({ from, folder, stored }) =>
      (idInName(from) ?? slugOfPlan(from)) ? [] : filesAt(`${folder}/${stored}`),
    );
}

/** Only a team's `config.json` has the ids of its sessions. Its inboxes and its task list have their words. */
function filesOfTeams(root: string, mentions: (path: string) => boolean): string[] {
  return listableNamesIn(`${root}/teams`)
    .filter((team) => mentions(`${root}/teams/${team}/config.json`))
    .flatMap((team) => [...filesAt(`${root}/teams/${team}`), ...filesAt(`${root}/tasks/${team}`)]);
}

function unownedFilesIn(projectFolder: string): string[] {
  return listableEntriesIn(projectFolder)
    .filter(({ name }) => idNamedBy(name) === undefined && !isAgentTranscript(name) && !isMemoryPath(`/${name}/`))
    .flatMap(({ name }) => filesAt(`${projectFolder}/${name}`));
}

const filesAt = (path: string): string[] => pathsOf(treeAt(path)?.files ?? []);

const pathsOf = (files: readonly FileInfo[]): string[] =>
  files.flatMap(({ kind, path }) => (kind === 'file' ? path : []));

function idsInFile(path: string): string[] {
  const ids = new Set<string>();
  for (const block of blocksOf(path)) {
    // A copy, since a match would keep its whole block in memory.
    for (const [id] of block.toString('latin1').matchAll(ANY_ID)) if (!ids.has(id)) ids.add(Buffer.from(id).toString());
  }
  return [...ids];
}
