// `undo` removes an exported file only if that loses nothing: nobody has edited it, and its session still has the text.
import { transcriptsOf } from '../../actions/export.js';
import { changesOf, newAction } from '../../actions/new-action.js';
import { groupBy } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import type { Draft, DraftWork } from '../../model/plan.js';
import type { LoggedAction } from '../../model/stored/audit.js';
import { notice } from '../../report/notices/index.js';

/** An export that was written again has all that it had before, so there is nothing to take back. */
export function isRenewedExport({ action, steps }: LoggedAction): boolean {
  return action === 'export' && steps.length > 1;
}

/**
 * `returning` are the drafts that bring sessions back. A file that stays gets an action without steps, so that the log
 * counts its export as undone.
 */
export function undoExports(
  logged: readonly LoggedAction[],
  run: string,
  returning: readonly Draft[],
  { sessions, exports }: Inventory,
): DraftWork {
  const copiesOf = groupBy(sessions, ({ id }) => id);
  const returnsOf = groupBy(returning, ({ session }) => session?.id);
  const staying: string[] = [];
  const drafts = logged.flatMap(({ steps: [step], number, rule, session, profile, bytes }): Draft | [] => {
    if (step?.op !== 'write' || !session) return [];
    const { path, digest } = step;
    const returns = returnsOf.get(session.id) ?? [];
    const isInSession = copiesOf.get(session.id)?.some((copy) => {
      const relation = exports?.compare({ path }, transcriptsOf(copy))?.relation;
      return relation === 'same' || relation === 'ahead';
    });
    const goes = exports?.compare({ path }, [])?.digest === digest && (isInSession === true || returns.length > 0);
    if (!goes) staying.push(path);
    const labels = { rule, reason: `export in run ${run}`, session, profile, undoes: `${run}.${number}` };
    return newAction({
      type: 'undo',
      ...labels,
      steps: [],
      ...(goes && { steps: [{ op: 'erase', path, digest }], bytes, awaits: changesOf(returns) }),
    });
  });
  return { drafts, notices: staying.length > 0 ? [notice('undo-leaves-exports', { paths: staying })] : [] };
}
