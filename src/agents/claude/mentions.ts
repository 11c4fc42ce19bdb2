// Files that belong to no session and may quote one: hooks' and MCP servers' logs, the `sessions-index.json` of older
// clients, copies of the prompt history. A deletion for good can neither edit nor remove them, so it names them.
import { memoize, unique } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { Leftover, Profile } from '../../model/inventory.js';
import type { TextProbes } from '../../model/text-probes.js';
import { listableEntriesIn, treeAt } from '../../system/trees.js';
import { idNamedBy, isAgentTranscript, UUID } from './names.js';
import { ACCOUNT_FILE, CREDENTIALS_FILE, HISTORY_FILE, isMemoryPath } from './slots.js';
import { blocksOf } from './transcript/lines.js';

const ANY_ID = new RegExp(UUID, 'g');
/** These have ids and none of a session's words, also as backups. */
const WITHOUT_WORDS = [ACCOUNT_FILE, CREDENTIALS_FILE, 'stats-cache.json'];

export function mentionProbe(
  profiles: readonly Profile[],
  leftovers: readonly Leftover[],
): TextProbes['filesMentioning'] {
  const stores = profiles.flatMap((it) => (it.availability === 'online' && it.clientHasRun !== false ? it.store : []));
  const idsIn = memoize((path: string) => attempt(() => idsInFile(path)) ?? []);
  return (ids, folders) => {
    const paths = [
      ...stores.flatMap(({ root }) => filesAtTopOf(root)),
      ...stores.flatMap(({ projects }) => [...folders].flatMap((folder) => unownedFilesIn(`${projects}/${folder}`))),
      ...leftovers.flatMap(({ id, slug, item: { role, slot, files } }) => {
        // The logs of all projects can take gigabytes.
        const isElsewhere = role === 'log' && !folders.has(slot.split('/')[1] ?? '');
        return id !== undefined || slug !== undefined || isElsewhere ? [] : pathsOf(files);
      }),
    ];
    return unique(paths).filter(
      (path) => !WITHOUT_WORDS.some((name) => path.includes(`/${name}`)) && idsIn(path).some((id) => ids.has(id)),
    );
  };
}

function filesAtTopOf(root: string): string[] {
  return listableEntriesIn(root).flatMap((it) => (it.isFile() && it.name !== HISTORY_FILE ? `${root}/${it.name}` : []));
}

function unownedFilesIn(projectFolder: string): string[] {
  return listableEntriesIn(projectFolder)
    .filter(({ name }) => idNamedBy(name) === undefined && !isAgentTranscript(name) && !isMemoryPath(`/${name}/`))
    .flatMap(({ name }) => pathsOf(treeAt(`${projectFolder}/${name}`)?.files ?? []));
}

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
