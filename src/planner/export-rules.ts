// The actions of export rules, and what the removal of an exported session waits for.
import { currentExport, exportAction, type ExportTarget } from '../actions/export.js';
import { markExportFolder, presenceGuards } from '../actions/folder-markers.js';
import { groupBy, memoize, unique, uniqueBy } from '../model/collections.js';
import { containsAll } from '../model/files.js';
import type { ExportFolder, Exports, Inventory } from '../model/inventory.js';
import type { Action, Notice } from '../model/plan.js';
import { exportRulesOf } from '../model/policy.js';
import { mainCopy, type Session } from '../model/session.js';
import { hasStub } from '../model/session-files.js';
import { notice } from '../report/notices/index.js';
import { exportsOf, isExport, permanentRuleOf } from '../rules/export.js';
import { reasonFor } from '../rules/judge.js';
import type { Outcome, Ruling } from '../rules/ruling.js';
import type { PlanInput } from '../rules/world.js';

/** Why the session's exports cannot be written in this run. A policy's tests have no folders, and meet no setback. */
export function exportSetbacks(ruling: Ruling, only: string | undefined): Ruling['setbacks'] {
  const { session, world } = ruling;
  const { exports } = world.inventory;
  if (!exports) return [];
  return exportsOf(ruling).flatMap(({ rule: { name, to } }) => {
    const folder = exports.folderAt(to);
    const setback = (kind: 'waiting' | 'not-copied', cause: string): Ruling['setbacks'] =>
      currentExport(session, folder, exports) ? [] : [{ kind, cause, rule: name, isExport: true }];
    if (!folder.online) return setback('waiting', `${folder.path} is offline`);
    if (session.unreadable !== undefined) return setback('not-copied', 'the transcript cannot be read');
    if (!folder.writable) return setback('not-copied', `${folder.path} is read-only`);
    return name === (only ?? name) ? [] : setback('waiting', `the rule "${name}" is not being run`);
  });
}

/** The rules' folders that have the session once the plan has run. */
export function exportedTo(ruling: Ruling): string[] {
  const followed = exportsOf(ruling).filter(({ rule }) => ruling.setbacks.every((it) => it.rule !== rule.name));
  return unique(followed.map(({ rule }) => rule.to));
}

/** The action that writes a session's export, or the path of the file that has it already. */
type Delivery = Action | string;

/** Also makes each of `removals` wait for its session's exports. */
export function planExports(outcome: Outcome, removals: readonly Action[], { inventory }: PlanInput): Action[] {
  const { exports } = inventory;
  if (!exports) return [];
  const wanted = [...outcome.removed, ...outcome.remaining].flatMap((ruling) =>
    exportsOf(ruling)
      .filter(({ rule }) => ruling.setbacks.every((it) => it.rule !== rule.name))
      .map((selection) => ({
        session: ruling.session,
        folder: exports.folderAt(selection.rule.to),
        labels: () => ({ rule: selection.rule.name, reason: reasonFor(selection, ruling.world) }),
      })),
  );
  const removalsOf = groupBy(removals, ({ session }) => `${session?.profile ?? ''}/${session?.id ?? ''}`);
  const markOf = memoize((folder: ExportFolder) => markExportFolder(folder, inventory));
  const actions = new Set<Action>();
  for (const group of groupBy(wanted, ({ folder, session }) => `${folder.path}/${session.id}`).values()) {
    const { folder } = group[0];
    const copies = uniqueBy(group, ({ session }) => session.key);
    for (const [{ profile, id }, delivery] of deliver(copies, folder, exports, inventory)) {
      for (const removal of removalsOf.get(`${profile}/${id}`) ?? []) {
        if (typeof delivery === 'string') removal.guards = removal.guards.concat({ check: 'exists', path: delivery });
        else removal.needs.push(delivery);
      }
      if (typeof delivery === 'string' || actions.has(delivery)) continue;
      const mark = markOf(folder);
      if (mark) delivery.needs.push(mark);
      if (folder.exists) delivery.guards.push(...presenceGuards(folder.marker));
      actions.add(delivery);
    }
  }
  return unique([...[...actions].flatMap(({ needs }) => needs), ...actions]);
}

/** For the copies of one id. One file serves a copy and all those that it contains. */
function deliver(
  copies: readonly { session: Session; labels: () => Pick<Action, 'rule' | 'reason'> }[],
  folder: ExportFolder,
  exports: Exports,
  { probes }: Inventory,
): Map<Session, Delivery> {
  const current = new Map(copies.map(({ session }) => [session, currentExport(session, folder, exports)?.path]));
  const contains = (one: Session, other: Session): boolean =>
    !hasStub(other) && containsAll(probes.compare(mainCopy(one).transcript, mainCopy(other).transcript));
  const sizeOf = (session: Session): number => mainCopy(session).transcript.size;
  const target: ExportTarget = { folder, exports, taken: new Set() };
  const deliveries = new Map<Session, Delivery>();
  for (const { session, labels } of copies.toSorted((a, b) => sizeOf(b.session) - sizeOf(a.session))) {
    const shared = [...deliveries].find(([other]) => contains(other, session))?.[1];
    const path = current.get(session);
    if (shared === undefined && path !== undefined) target.taken.add(path);
    deliveries.set(session, shared ?? path ?? exportAction(session, labels(), target));
  }
  return deliveries;
}

export function exportNotices({ removed }: Outcome, { policy, inventory: { exports } }: PlanInput): Notice[] {
  if (!exports) return [];
  const folders = unique(exportRulesOf(policy).map(({ to }) => exports.folderAt(to)));
  const withheld = removed.flatMap((ruling) => {
    const { session, selections } = ruling;
    const permanent = ruling.verdict === 'prune' ? permanentRuleOf(ruling) : undefined;
    return (permanent === undefined ? [] : selections.filter(isExport))
      .filter(({ rule }) => exports.folderAt(rule.to).filesOf(session.id).length === 0)
      .map(({ rule }) => ({ session, rule: rule.name, permanent }));
  });
  return [
    ...folders
      .filter(({ online }) => !online)
      .map(({ path, marker }) => notice('export-folder-offline', { path, marker })),
    ...[...groupBy(withheld, ({ rule, permanent }) => `${rule}\0${permanent ?? ''}`).values()].map((group): Notice => {
      const { rule, permanent = '' } = group[0];
      return notice('export-withheld', { rule, deleter: permanent, ids: group.map(({ session }) => session.id) });
    }),
  ];
}
