// Credentials in what no session owns: the prompt history, pastes, plans, temp folders, leftovers and the trash.
import { groupBy, unique, uniqueBy } from '../../model/collections.js';
import { isMissing } from '../../model/errors.js';
import type { FileInfo, Tree } from '../../model/files.js';
import type { Inventory, Leftover } from '../../model/inventory.js';
import { lastSegment } from '../../model/paths.js';
import type { Progress } from '../../model/stored/saved-state.js';
import { idNamedBy } from '../claude/names.js';
import { planSuffixOf } from '../claude/plan-name-masks.js';
import { HISTORY_FILE, PROMPT_SLOTS } from '../claude/slots.js';
import { linesOf, parseLine } from '../claude/transcript/lines.js';
import { anyClue } from './kinds.js';
import { decode } from './pages.js';
import { kindsInExcerpt } from './recognise.js';
import { filesIn, searchFiles } from './search.js';

export type Place = 'history' | 'paste' | 'plan' | 'temp' | 'leftover' | 'trash';

interface Spot {
  place: Place;
  /** The sessions that it came from, as far as that is known. */
  ids: string[];
  path: string;
  /** For a plan, whose name has words of the prompt: what finds the file without its name. */
  inode?: number;
  /** For a line of the history. */
  line?: { number: number; timestamp: number | undefined };
}

export interface StraySecret extends Spot {
  /** Undefined when the file could not be searched. */
  kinds: readonly string[] | undefined;
}

export async function searchOutsideSessions(
  inventory: Inventory,
  cacheDir: string,
  progress?: Progress,
): Promise<StraySecret[]> {
  const { profiles, leftovers, trash, probes } = inventory;
  const roots = unique(profiles.flatMap(({ availability, store }) => (availability === 'online' ? store.root : [])));
  const histories = await Promise.all(roots.map((root) => searchHistory(`${root}/${HISTORY_FILE}`)));
  const pasters = groupBy(
    histories.flatMap(({ pastes }) => pastes),
    ({ name }) => name,
  );
  const trees = [
    ...leftovers.flatMap((leftover) => {
      const [place, { id, item }] = [placeOf(leftover), leftover];
      const pastedBy = pasters.get(lastSegment(item.path))?.map((paste) => paste.id) ?? [];
      return place ? { place, ids: id === undefined ? unique(pastedBy) : [id], tree: item } : [];
    }),
    ...trash.entries().flatMap(({ folder, paths, session }) =>
      paths.flatMap(({ stored }) => {
        const tree = probes.treeAt(`${folder}/${stored}`);
        return tree ? { place: 'trash' as const, ids: session ? [session.id] : [], tree } : [];
      }),
    ),
  ];
  const found = await searchTrees(
    uniqueBy(trees, ({ tree }) => tree.path),
    cacheDir,
    progress,
  );
  return [...histories.flatMap(({ secrets }) => secrets), ...found];
}

/** Other leftovers, such as the backups of the client's settings, hold no conversation. */
function placeOf({ area, id, slug, item }: Leftover): Place | undefined {
  if (item.role === 'temp') return 'temp';
  if (slug !== undefined) return 'plan';
  if (PROMPT_SLOTS.includes(area)) return 'paste';
  return id === undefined ? undefined : 'leftover';
}

async function searchTrees(
  trees: readonly (Pick<Spot, 'place' | 'ids'> & { tree: Tree })[],
  cacheDir: string,
  progress?: Progress,
): Promise<StraySecret[]> {
  const files = filesIn(trees.map(({ tree }) => tree));
  const kindsOf = await searchFiles(files, `${cacheDir}/secrets-outside-sessions`, progress);
  const inodeOf = ({ path, ino }: FileInfo): number | undefined => (planSuffixOf(path) === undefined ? undefined : ino);
  return trees
    .flatMap(({ tree, ...spot }): StraySecret[] => [
      ...filesIn([tree]).map((file) => ({ ...spot, path: file.path, inode: inodeOf(file), kinds: kindsOf(file) })),
      ...(tree.problem === undefined ? [] : [{ ...spot, path: tree.path, kinds: undefined }]),
    ])
    .filter(({ kinds }) => kinds?.length !== 0);
}

const PASTE_HASH = /"contentHash":"([0-9a-f]+)"/g;

/** Line by line, since each line has a session of its own. Also says which session made each paste. */
async function searchHistory(
  path: string,
): Promise<{ secrets: StraySecret[]; pastes: { name: string; id: string }[] }> {
  const secrets: StraySecret[] = [];
  const pastes: { name: string; id: string }[] = [];
  let number = 0;
  try {
    for (const bytes of linesOf(path)) {
      number++;
      const raw = bytes.toString();
      const text = decode(raw);
      const kinds = text.search(anyClue()) < 0 ? [] : await kindsInExcerpt({ text, isFirst: true, isLast: true });
      const hashes = [...raw.matchAll(PASTE_HASH)].map(([, hash = '']) => hash);
      if (kinds.length + hashes.length === 0) continue;
      const { sessionId, timestamp } = parseLine(bytes) ?? {};
      const ids = typeof sessionId === 'string' && idNamedBy(sessionId) === sessionId ? [sessionId] : [];
      const line = { number, timestamp: typeof timestamp === 'number' ? timestamp : undefined };
      if (kinds.length > 0) secrets.push({ place: 'history', ids, path, line, kinds });
      pastes.push(...ids.flatMap((id) => hashes.map((hash) => ({ name: `${hash}.txt`, id }))));
    }
  } catch (error) {
    if (!isMissing(error)) secrets.push({ place: 'history', ids: [], path, kinds: undefined });
  }
  return { secrets, pastes };
}
