// `sessionctl relink`
import { groupBy } from '../../model/collections.js';
import { Refusal, UserError } from '../../model/errors.js';
import { treeBytes } from '../../model/files.js';
import { type Inventory, profileNamed, type Store } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { type Action, refOf, type Work } from '../../model/plan.js';
import { recordText } from '../../model/records.js';
import { bytesOf, type Copy, IN_PROJECT, mainCopy, type Session, shortId } from '../../model/session.js';
import type { Step } from '../../model/step.js';
import { plannedStamp } from '../files.js';
import { obstacleTo } from '../holds.js';
import { MEMORY_SLOT, MemoryMerger } from '../project-memory.js';
import type { Setting } from '../world.js';

interface Relocation {
  session: Session;
  cwd: string;
  folder: string;
}

/** Both folders are in the form of `resolveProject`. */
export function planRelink(from: string, to: string, { inventory }: Setting): Work {
  const { probes } = inventory;
  const relocations = inventory.sessions.flatMap((session): Relocation[] => {
    const { project, cwd = '' } = session;
    // When the project moved into a folder of its own, what is there already stays.
    if (project === undefined || !isWithin(project, from) || (isWithin(to, from) && isWithin(project, to))) return [];
    const moved = to + project.slice(from.length) + (/\/\.claude\/worktrees\/.+$/s.exec(cwd)?.[0] ?? '');
    return [{ session, cwd: moved, folder: probes.folderFor(moved) }];
  });
  if (relocations.length === 0) throw new UserError(`no session was started in ${from} or below it`);
  for (const { session } of relocations) {
    const obstacle = obstacleTo(session);
    if (obstacle) throw new Refusal(`${shortId(session.id)} cannot be moved: ${obstacle.reason}`);
  }

  const reason = `${from} is now ${to}`;
  const actions = [...groupBy(relocations, ({ session }) => session.id).values()].map((copies): Action => {
    const { session, cwd } = copies[0];
    const alias = `${inventory.aliasFolder}/${session.id}.json`;
    const earlier = probes.textAt(alias);
    // The alias is for the id, so all its copies move in one action.
    const steps: Step[] = [
      ...(earlier === undefined ? [] : [{ op: 'erase', path: alias, text: earlier } as const]),
      { op: 'write', path: alias, text: recordText({ project: cwd }) },
      ...copies.flatMap((relocation) => moveSteps(relocation, inventory)),
    ];
    const guards = [{ check: 'idle' as const, ids: [session.id] }];
    return {
      type: 'relink',
      rule: null,
      reason,
      session: refOf(session),
      profile: session.profile,
      bytes: bytesOf(session),
      effect: 'moved',
      steps,
      guards,
      needs: [],
    };
  });
  return { actions: [...actions, ...memoryActions(relocations, { from, to, reason }, inventory)], notices: [] };
}

function moveSteps({ session, folder }: Relocation, inventory: Inventory): Step[] {
  const { store, vault } = profileNamed(inventory, session.profile);
  const stepsIn = (place: Store, copy: Copy | undefined): Step[] =>
    (copy?.folder === folder ? [] : (copy?.items ?? [])).toReversed().flatMap((item): Step[] => {
      const to = place.locate(item.slot, folder);
      if (!item.slot.startsWith(IN_PROJECT)) return [];
      if (!inventory.probes.treeAt(to)) return [{ op: 'move', from: item.path, to, stamp: plannedStamp(item) }];
      // A session resumed in the new folder may have started its side folder there.
      if (item.role === 'transcript') throw new Refusal(`${to} exists already`);
      const moves = item.files.map((file) => ({
        op: 'move' as const,
        from: file.path,
        to: to + file.path.slice(item.path.length),
      }));
      return moves.filter((move) => !inventory.probes.treeAt(move.to));
    });
  return [...stepsIn(vault, session.inVault), ...stepsIn(store, session.inProfile)];
}

function memoryActions(
  relocations: readonly Relocation[],
  { from, to, reason }: Record<'from' | 'to' | 'reason', string>,
  inventory: Inventory,
): Action[] {
  const { probes } = inventory;
  const moving = new Set(relocations.map(({ session }) => session));
  const merger = new MemoryMerger(probes);
  return [...groupBy(relocations, ({ session }) => session.profile)].flatMap(([profile, group]) => {
    const { store } = profileNamed(inventory, profile);
    const folders = new Map([
      [probes.folderFor(from), probes.folderFor(to)],
      ...group.map(({ session, folder }) => [mainCopy(session).folder, folder] as const),
    ]);
    const filled = new Set<string>();
    return [...folders].flatMap(([oldFolder, newFolder]): Action[] => {
      const memory = oldFolder === newFolder ? undefined : probes.treeAt(store.locate(MEMORY_SLOT, oldFolder));
      if (!memory || filled.has(newFolder)) return [];
      filled.add(newFolder);
      const target = store.locate(MEMORY_SLOT, newFolder);
      // Another project may share the old folder's name, and with it the memory.
      const isShared = inventory.sessions.some(
        (it) => it.profile === profile && !moving.has(it) && mainCopy(it).folder === oldFolder,
      );
      const steps: Step[] =
        isShared || probes.treeAt(target)
          ? merger.merge(memory.path, target, 'relinked').steps
          : [{ op: 'move', from: memory.path, to: target, stamp: plannedStamp(memory) }];
      const vacate = [`${store.projects}/${oldFolder}`];
      return steps.length === 0
        ? []
        : [
            {
              type: 'memory',
              rule: null,
              reason,
              profile,
              bytes: treeBytes(memory),
              effect: 'moved',
              steps,
              guards: [],
              needs: [],
              vacate,
            },
          ];
    });
  });
}
