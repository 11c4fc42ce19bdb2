// Files that a deletion for good leaves, since they are a person's, another session's, or many sessions'.
import { isPlanSlot, memoryPathIn, slugOfPlan } from '../../agents/names.js';
import { groupBy, unique, uniqueBy } from '../../model/collections.js';
import { type FileInfo, isSameInode } from '../../model/files.js';
import type { Inventory } from '../../model/inventory.js';
import { folderOf, isWithin } from '../../model/paths.js';
import type { Notice } from '../../model/plan.js';
import { type Item, mainCopy, type Session, storedItems } from '../../model/session.js';
import { notice } from '../../report/notices/index.js';
import { type Aftermath, isTaken } from './aftermath.js';

export function filesThatStay(aftermath: Aftermath, inventory: Inventory): Notice[] {
  const { gone, cleared } = aftermath;
  const goneNow = new Set([...gone, ...(cleared?.ids ?? [])]);
  return [
    ...sharedPlans(aftermath, inventory),
    ...leftovers(aftermath, inventory),
    ...linkTargets(aftermath, inventory),
    ...hardLinks(aftermath, inventory),
    ...(goneNow.size === 0 ? [] : otherFilesAbout(goneNow, aftermath, inventory)),
    ...memories(aftermath, inventory),
    ...restOfProjectFolders(aftermath, inventory),
  ];
}

const itemsOf = ({ inProfile, inVault }: Session): Item[] => [...(inProfile?.items ?? []), ...storedItems(inVault)];

/** A plan's name has words of the prompt, so only its folder is given. */
function sharedPlans(aftermath: Aftermath, { trash }: Inventory): Notice[] {
  const { deleted, staying, gone } = aftermath;
  const planners = uniqueBy(deleted, ({ id }) => id).filter(({ id, slugs = [] }) => gone.has(id) && slugs.length > 0);
  const slugs = new Set(planners.flatMap(({ slugs = [] }) => slugs));
  const plans = [
    ...staying
      .filter((session) => session.slugs?.some((slug) => slugs.has(slug)))
      .flatMap((session) => itemsOf(session).filter(({ slot }) => isPlanSlot(slot)))
      .map(({ path }) => ({ path, slug: slugOfPlan(path) })),
    ...(slugs.size === 0 ? [] : trash.entries()).flatMap(({ folder, paths, session }) =>
      session ? paths.map(({ from, stored }) => ({ path: `${folder}/${stored}`, slug: slugOfPlan(from) })) : [],
    ),
  ];
  const bySlug = groupBy(plans, ({ slug }) => slug);
  return planners.flatMap(({ id, slugs = [] }) => {
    const kept = slugs.flatMap((slug) => bySlug.get(slug) ?? []).filter(({ path }) => !isTaken(path, aftermath));
    const folders = unique(kept.map(({ path }) => folderOf(path)));
    return kept.length === 0 ? [] : notice('plan-stays', { id, folders });
  });
}

function leftovers({ deleted, taken }: Aftermath, inventory: Inventory): Notice[] {
  const ids = new Set(deleted.map(({ id }) => id));
  const paths = [...inventory.leftovers, ...(inventory.vaultLeftovers ?? [])].flatMap(({ id = '', item }) => {
    if (!ids.has(id) || taken.has(item.path)) return [];
    return isPlanSlot(item.slot) ? folderOf(item.path) : item.path;
  });
  return unique(paths).map((path) => notice('leftover-stays', { path }));
}

/** A link is removed, and never followed. */
function linkTargets(aftermath: Aftermath, { texts }: Inventory): Notice[] {
  return aftermath.deleted.flatMap((session) =>
    itemsOf(session).flatMap(({ path, slot, files: [file] }) => {
      const target = file?.kind === 'link' && file.path === path ? texts?.targetOf(path) : undefined;
      if (target === undefined || isTaken(target, aftermath)) return [];
      return notice('link-target-stays', { id: session.id, path: isPlanSlot(slot) ? folderOf(target) : target });
    }),
  );
}

/** People link a transcript elsewhere to get it past the built-in cleanup, and some backup tools do. */
function hardLinks({ deleted, gone }: Aftermath, { texts, trash, probes }: Inventory): Notice[] {
  const entries = groupBy(gone.size === 0 ? [] : trash.entries(), ({ session }) => session?.id);
  return [...groupBy(deleted, ({ id }) => id)].flatMap(([id, copies]) => {
    const ours = (): FileInfo[] => [
      ...copies.flatMap(itemsOf).flatMap(({ files }) => files),
      ...(entries.get(id) ?? []).flatMap(({ folder }) => probes.treeAt(folder)?.files ?? []),
    ];
    const transcripts = gone.has(id) ? copies.map((copy) => mainCopy(copy).transcript) : [];
    return uniqueBy(transcripts, ({ ino }) => ino).flatMap((file) => {
      const links = texts?.linkCountOf(file.path) ?? 0;
      const known = links < 2 ? links : unique(ours().flatMap((it) => (isSameInode(it, file) ? it.path : []))).length;
      return links > known ? notice('hard-link-stays', { id, inode: file.ino }) : [];
    });
  });
}

/** Those that have one of the ids in their name, or inside. */
function otherFilesAbout(ids: ReadonlySet<string>, aftermath: Aftermath, { texts, leftovers }: Inventory): Notice[] {
  const reported = new Set(leftovers.flatMap(({ id, item }) => (aftermath.gone.has(id ?? '') ? item.path : [])));
  const stays = (path: string): boolean => !reported.has(path) && !isTaken(path, aftermath);
  const folders = new Set([
    ...aftermath.deleted.flatMap((session) => mainCopy(session).folder || []),
    ...(aftermath.cleared?.filedUnder ?? []),
  ]);
  const named = texts?.pathsNamedAfter(ids).filter(stays) ?? [];
  const mentioning = (texts?.filesMentioning(ids, folders) ?? []).filter(
    (path) => stays(path) && !named.some((other) => isWithin(path, other)),
  );
  return [
    ...named.map((path) => notice('namesake-stays', { path })),
    ...[...groupBy(mentioning, folderOf)].map(([folder, paths]) => notice('mentions-stay', { folder, paths })),
  ];
}

function memories({ deleted, cleared }: Aftermath, { profiles, probes }: Inventory): Notice[] {
  const folders = unique([
    ...deleted.map((session) => probes.memoryFolderOf(session)),
    ...(cleared ? [probes.folderFor(cleared.project.folder), ...cleared.filedUnder] : []),
  ]);
  const paths = profiles.flatMap((profile) =>
    profile.availability === 'online' ? folders.flatMap((folder) => memoryPathIn(profile, folder) ?? []) : [],
  );
  return unique(paths)
    .filter((path) => probes.treeAt(path)?.files.length)
    .map((path) => notice('memory-stays', { path }));
}

/** After a whole project: its folders in each profile, the temp root and the logs, where files of no known session stay. */
function restOfProjectFolders(aftermath: Aftermath, { profiles, sharedFolders, probes }: Inventory): Notice[] {
  const stores = profiles.flatMap(({ availability, store }) => (availability === 'online' ? store : []));
  const roots = [...stores.map(({ projects }) => projects), sharedFolders?.temp ?? [], sharedFolders?.log ?? []].flat();
  return [...(aftermath.cleared?.filedUnder ?? [])].flatMap((name) => {
    const memory = profiles.flatMap((profile) => memoryPathIn(profile, name) ?? []);
    const stays = ({ path }: FileInfo): boolean =>
      !isTaken(path, aftermath) && !memory.some((it) => isWithin(path, it));
    return unique(roots.map((root) => `${root}/${name}`))
      .filter((folder) => probes.treeAt(folder)?.files.some(stays))
      .map((path) => notice('project-files-stay', { path }));
  });
}
