// Credentials in what no session owns: the prompt history, pastes, plans, temp folders, leftovers and the trash.
import { AGENTS } from '../../agents/index.js';
import type { Inode } from '../../model/files.js';
import { groupBy, unique, uniqueBy } from '../../model/collections.js';
import { attempt, isMissing } from '../../model/errors.js';
import type { Tree } from '../../model/files.js';
import type { Inventory, Profile } from '../../model/inventory.js';
import { lastSegment, PACK_SUFFIX, pathInPack } from '../../model/paths.js';
import type { Progress } from '../../model/stored/saved-state.js';
import { openPack } from '../../system/packs/open-pack.js';
import { realPathOf } from '../../system/trees.js';
import { isSessionId } from '../../model/ids.js';
import { PROJECTS } from '../../model/slots.js';
import { linesOf, parseLine } from '../../agents/json-lines.js';
import { hasClue } from './kinds.js';
import { decode } from './file-pages.js';
import { kindsInExcerpt } from './recognise.js';
import { filesIn, searchFiles } from './search.js';

export type Place = 'history' | 'paste' | 'plan' | 'temp' | 'leftover' | 'trash';

interface Spot {
  place: Place;
  /** The sessions that it came from, as far as that is known. */
  ids: string[];
  path: string;
  /** For a file whose name may have words of a prompt, as a plan's does: what finds it without the name. */
  inode?: Inode;
  /** For a line of the history. */
  line?: { number: number; timestamp: number | undefined };
}

export interface StraySecret extends Spot {
  /** Undefined when the file could not be searched. */
  kinds: readonly string[] | undefined;
}

interface Source extends Pick<Spot, 'place' | 'ids'> {
  tree: Tree;
}

export async function searchOutsideSessions(
  inventory: Inventory,
  cacheDir: string,
  progress?: Progress,
): Promise<StraySecret[]> {
  const used = inventory.profiles.filter((it) => it.availability === 'online' && it.clientHasRun !== false);
  const profiles = uniqueBy(used, ({ store }) => store.root);
  const histories = await Promise.all(profiles.map(searchHistory));
  const pasters = groupBy(
    histories.flatMap(({ pastes }) => pastes),
    ({ name }) => name,
  );
  const sources = [...leftoversIn(inventory), ...sharedFoldersIn(profiles, inventory), ...trashIn(inventory)];
  const owned = new Set(
    filesIn(inventory.sessions.flatMap(({ inProfile }) => inProfile?.items ?? [])).map(({ path }) => path),
  );
  // A file counts once, for the first source that has it.
  const files = uniqueBy(
    sources.flatMap(({ tree, ...spot }) => filesIn([tree]).map((file) => ({ ...spot, file }))),
    ({ file }) => file.path,
  ).filter(({ file }) => !owned.has(file.path));
  const kindsOf = await searchFiles(
    files.map(({ file }) => file),
    `${cacheDir}/secrets-outside-sessions`,
    progress,
  );
  const found = files.map(({ place, ids, file }): StraySecret => {
    const pastedBy = place === 'paste' ? pasters.get(lastSegment(file.path)) : undefined;
    const inode = place === 'plan' || place === 'trash' ? file.ino : undefined;
    return {
      place,
      ids: pastedBy ? unique(pastedBy.map(({ id }) => id)) : ids,
      path: file.path,
      inode,
      kinds: kindsOf(file),
    };
  });
  return [
    ...histories.flatMap(({ secrets }) => secrets),
    ...found.filter(({ kinds }) => kinds?.length !== 0),
    ...sources.flatMap(({ tree, ...spot }) =>
      tree.problem === undefined ? [] : { ...spot, path: tree.path, kinds: undefined },
    ),
  ];
}

function leftoversIn({ leftovers }: Inventory): Source[] {
  return leftovers.flatMap(({ id, item }): Source | [] =>
    id === undefined ? [] : { place: item.role === 'temp' ? 'temp' : 'leftover', ids: [id], tree: item },
  );
}

/** All of each folder, whatever the names in it: a search removes nothing, so it needs no proof that a file is the client's. */
function sharedFoldersIn(profiles: readonly Profile[], { sharedFolders, probes }: Inventory): Source[] {
  const source = (place: Place, folder: string | undefined): Source | [] => {
    const tree = folder === undefined ? undefined : probes.treeAt(realPathOf(folder));
    return tree ? { place, ids: [], tree } : [];
  };
  const inProfiles = (['plan', 'paste'] as const).flatMap((place) =>
    profiles.flatMap(({ agent, store }) => {
      const slot = AGENTS[agent].files.sharedTexts[place];
      return source(place, slot && `${store.root}/${slot}`);
    }),
  );
  return inProfiles.concat(source('temp', sharedFolders?.temp));
}

function trashIn({ trash, probes }: Inventory): Source[] {
  return trash.entries().flatMap(({ folder, paths, session }) =>
    paths
      .flatMap(({ stored }) => contentsOf(`${folder}/${stored}`))
      .flatMap((path) => probes.treeAt(path) ?? [])
      .map((tree): Source => ({ place: 'trash', ids: session ? [session.id] : [], tree })),
  );
}

/** The path itself, or for a pack the folders at its top. Asking a damaged pack for one reports the damage. */
function contentsOf(path: string): string[] {
  if (!path.endsWith(PACK_SUFFIX)) return [path];
  const names = attempt(() => openPack(path).index.entries.map(({ name }) => name.replace(/\/.*/s, '')));
  return unique(names ?? [PROJECTS]).map((name) => pathInPack(path, name));
}

const PASTE_HASH = /"contentHash":"([0-9a-f]+)"/g;

/** Line by line, since each line has a session of its own. Also says which session made each paste. */
async function searchHistory({
  agent,
  store,
}: Profile): Promise<{ secrets: StraySecret[]; pastes: { name: string; id: string }[] }> {
  const { slot, idKey, timeKey } = AGENTS[agent].files.sharedTexts.history;
  const path = `${store.root}/${slot}`;
  const secrets: StraySecret[] = [];
  const pastes: { name: string; id: string }[] = [];
  let number = 0;
  try {
    for (const bytes of linesOf(path)) {
      number++;
      const raw = bytes.toString();
      const text = decode(raw);
      const kinds = hasClue(text) ? await kindsInExcerpt({ text, isFirst: true, isLast: true }) : [];
      const hashes = [...raw.matchAll(PASTE_HASH)].map(([, hash = '']) => hash);
      if (kinds.length + hashes.length === 0) continue;
      const { [idKey]: sessionId, [timeKey]: timestamp } = parseLine(bytes) ?? {};
      const ids = typeof sessionId === 'string' && isSessionId(sessionId) ? [sessionId] : [];
      const line = { number, timestamp: typeof timestamp === 'number' ? timestamp : undefined };
      if (kinds.length > 0) secrets.push({ place: 'history', ids, path, line, kinds });
      pastes.push(...ids.flatMap((id) => hashes.map((hash) => ({ name: `${hash}.txt`, id }))));
    }
  } catch (error) {
    if (!isMissing(error)) secrets.push({ place: 'history', ids: [], path, kinds: undefined });
  }
  return { secrets, pastes };
}
