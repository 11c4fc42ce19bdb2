// The projects' memory that an import adds. Claude reads it in every session, so each file is named.
import { IMPORT_REASONS } from '../../../actions/import.js';
import { newAction } from '../../../actions/new-action.js';
import type { Route } from '../../../actions/relink.js';
import { NAMINGS, projectFolderFor } from '../../../agents/names.js';
import { UPKEEP_BY_AGENT } from '../../../agents/upkeep.js';
import { groupBy } from '../../../model/collections.js';
import type { Inventory, Profile } from '../../../model/inventory.js';
import type { DraftWork } from '../../../model/plan.js';
import type { PortableMemory, Shipment } from '../../../model/portable.js';
import { notice } from '../../../report/notices/index.js';
import { mapped } from './path-map.js';

export function planImportedMemory(
  { memories, sessions }: Shipment,
  routes: readonly Route[],
  { targets }: { targets: ReadonlyMap<string, Profile> },
  { probes }: Inventory,
): DraftWork {
  // Memory is kept under a repository's root, where no session need have started.
  const cwds = new Set(sessions.flatMap(({ copy }) => copy.session().cwd ?? []));
  const byName = new Map([...cwds].flatMap(withParents).map((path) => [projectFolderFor(path), path]));
  const folderHere = ({ folder }: PortableMemory): string => {
    const moved = mapped(byName.get(folder) ?? '', routes);
    if (moved !== undefined) return probes.folderFor(moved);
    // A folder's name cannot be decoded, but it starts with that of each folder above.
    const route = routes.find(({ from }) => `${folder}-`.startsWith(`${projectFolderFor(from)}-`));
    return route ? probes.folderFor(route.to) + folder.slice(projectFolderFor(route.from).length) : folder;
  };

  const placed = memories.flatMap((memory) => {
    const target = targets.get(memory.profile);
    const slot = target && NAMINGS[target.agent].projects?.memorySlot;
    if (target?.availability !== 'online' || slot === undefined) return [];
    return { target, tree: memory.tree, path: target.store.locate(slot, folderHere(memory)) };
  });
  const work: DraftWork = { drafts: [], notices: [] };
  for (const [path, group] of groupBy(placed, (it) => it.path)) {
    const [{ target }] = group;
    const merge = UPKEEP_BY_AGENT[target.agent]?.importMemory?.(
      group.map(({ tree }) => tree),
      path,
      probes,
    );
    if (!merge || merge.steps.length === 0) continue;
    const { steps, bytes, changes } = merge;
    const names = changes.flatMap(({ name, change, as = name }) => (change === 'same' ? [] : as));
    work.drafts.push(
      newAction({
        type: 'import',
        reason: IMPORT_REASONS.memory,
        profile: target.name,
        effect: 'copied',
        bytes,
        steps,
      }),
    );
    work.notices.push(notice('memory-added', { profile: target.name, folder: path, names }));
  }
  return work;
}

function withParents(path: string): string[] {
  const parent = path.replace(/[\\/][^\\/]*$/, '');
  return parent === path || parent === '' ? [path] : [path, ...withParents(parent)];
}
