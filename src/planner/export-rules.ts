// The actions of export rules, and what the removal of an exported session waits for.
import { currentExport, exportAction, type ExportTarget } from '../actions/export.js';
import { markExportFolder } from '../actions/folder-markers.js';
import type { Terms } from '../actions/new-action.js';
import { groupBy, unique, uniqueBy } from '../model/collections.js';
import type { ExportFolder, Exports, Inventory } from '../model/inventory.js';
import type { Draft, Notice } from '../model/plan.js';
import { exportRulesOf } from '../model/policy.js';
import { mainCopy, type Session } from '../model/session.js';
import { containsTranscripts, hasStub } from '../model/session-files.js';
import { pathsChangedBy } from '../model/step.js';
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
type Delivery = Draft | string;

export interface PlannedExports {
  drafts: Draft[];
  /** A session is removed only while its exports are there. */
  termsFor: (session: Session) => Required<Pick<Terms, 'guards' | 'awaits'>>;
}

export function planExports(outcome: Outcome, { inventory }: PlanInput): PlannedExports {
  const deliveries = inventory.exports ? deliveriesOf(outcome, inventory.exports, inventory) : [];
  const written = deliveries.flatMap(({ folder, delivery }) =>
    typeof delivery === 'string' ? [] : { folder, delivery },
  );
  const marks = unique(written.map(({ folder }) => folder)).flatMap((it) => markExportFolder(it, inventory) ?? []);
  const bySession = groupBy(deliveries, ({ session }) => session.key);
  return {
    drafts: [...marks, ...unique(written.map(({ delivery }) => delivery))],
    termsFor({ key }) {
      const own = bySession.get(key)?.map(({ delivery }) => delivery) ?? [];
      return {
        guards: own.flatMap((it) => (typeof it === 'string' ? { check: 'exists' as const, path: it } : [])),
        awaits: own.flatMap((it) => (typeof it === 'string' ? [] : pathsChangedBy(it.steps))),
      };
    },
  };
}

function deliveriesOf(
  outcome: Outcome,
  exports: Exports,
  inventory: Inventory,
): { session: Session; folder: ExportFolder; delivery: Delivery }[] {
  const wanted = [...outcome.removed, ...outcome.remaining].flatMap((ruling) =>
    exportsOf(ruling)
      .filter(({ rule }) => ruling.setbacks.every((it) => it.rule !== rule.name))
      .map((selection) => ({
        session: ruling.session,
        folder: exports.folderAt(selection.rule.to),
        labels: () => ({ rule: selection.rule.name, reason: reasonFor(selection, ruling.world) }),
      })),
  );
  return [...groupBy(wanted, ({ folder, session }) => `${folder.path}/${session.id}`).values()].flatMap((group) => {
    const { folder } = group[0];
    const copies = uniqueBy(group, ({ session }) => session.key);
    return [...deliver(copies, folder, exports, inventory)].map(([session, delivery]) => ({
      session,
      folder,
      delivery,
    }));
  });
}

/** Takes the copies of one id. A copy needs no export of its own if the exported one contains it. */
function deliver(
  copies: readonly { session: Session; labels: () => Pick<Draft, 'rule' | 'reason'> }[],
  folder: ExportFolder,
  exports: Exports,
  { probes }: Inventory,
): Map<Session, Delivery> {
  const current = new Map(copies.map(({ session }) => [session, currentExport(session, folder, exports)?.path]));
  const contains = (one: Session, other: Session): boolean =>
    !hasStub(other) && containsTranscripts(mainCopy(one), mainCopy(other), probes);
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
