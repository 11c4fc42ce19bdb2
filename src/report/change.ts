// What every command that changes something reports.
import { sumBy } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import { entryOf } from '../model/json-entries.js';
import type { ChangeOutput, Totals } from '../model/outputs/change.js';
import type { Action, Execution, Notice, NoticeEntry, Work } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { shortId } from '../model/session.js';
import { count } from '../model/units.js';
import { command, quoted, sentences, spell, text } from '../model/wording/text.js';
import { clean, paragraph, showText, type Style } from './style.js';

/** `execution` is undefined for a dry run. */
export interface Changed<W extends Work = Work> {
  work: W;
  execution: Execution | undefined;
  survey?: { policy: Policy };
}

export interface SurveyedChange<W extends Work> extends Changed<W> {
  survey: { policy: Policy; inventory: Inventory; now: number };
}

const MOST_SETBACKS = 20;

/** What was done; in a dry run, what would be. */
export function effectiveActions({ work, execution }: Changed): Action[] {
  return execution
    ? execution.results.flatMap(({ action, outcome }) => (outcome === 'done' ? action : []))
    : work.actions;
}

export function totalsOf(changed: Changed): Totals {
  const { work, execution } = changed;
  const effective = effectiveActions(changed);
  const bytes = (effect: Action['effect']): number =>
    sumBy(effective, (action) => (action.effect === effect ? action.bytes : 0));
  const outcomes = (...wanted: string[]): number =>
    execution?.results.filter(({ outcome }) => wanted.includes(outcome)).length ?? 0;
  return {
    dryRun: !execution,
    run: execution?.run ?? null,
    actions: work.actions.length,
    done: outcomes('done'),
    skipped: outcomes('skipped'),
    failed: outcomes('failed', 'interrupted'),
    trashedBytes: bytes('trashed'),
    freedBytes: bytes('freed') + freedByArchiving(changed),
    copiedBytes: bytes('copied'),
  };
}

/** What packing on the same disk frees is known only once the pack is made. */
function freedByArchiving({ work, execution }: Changed): number {
  if (!execution) return sumBy(work.actions, ({ frees = 0, packsHere }) => (packsHere ? 0 : frees));
  const freed = sumBy(execution.results, ({ action: { frees = 0, packsHere }, outcome, packBytes = 0 }) =>
    outcome === 'done' ? frees - (packsHere ? packBytes : 0) : 0,
  );
  return Math.max(0, freed);
}

export const allNotices = ({ work, execution }: Changed): Notice[] => [...(execution?.notices ?? []), ...work.notices];

function noticesOf(changed: Changed): NoticeEntry[] {
  return allNotices(changed).map(({ kind, statement, advice, rule, profile, session }) => {
    return {
      kind,
      message: spell(sentences(statement, advice), changed.survey?.policy.program),
      rule,
      profile,
      session,
    };
  });
}

export function changeOutput(changed: Changed): ChangeOutput {
  const { work, execution } = changed;
  const actions = execution
    ? execution.results.map(({ action, ...result }) => ({ ...entryOf(action), ...result }))
    : work.actions.map(entryOf);
  return { actions, notices: noticesOf(changed), summary: totalsOf(changed) };
}

export function noticeLines(changed: Changed, style: Style): string[] {
  return allNotices(changed).flatMap(({ statement, advice }) =>
    paragraph(sentences(statement, advice), '  ', style).map((line, at) =>
      at === 0 ? style.colors.yellow('!') + line.slice(1) : line,
    ),
  );
}

/** The actions that were not done, and why. */
export function setbackLines({ work, execution }: Changed, style: Style): string[] {
  const { red, yellow } = style.colors;
  const setbacks =
    execution?.results
      .filter(({ outcome }) => outcome !== 'done')
      .sort((a, b) => Number(a.outcome === 'skipped') - Number(b.outcome === 'skipped')) ?? [];
  const lines = setbacks.slice(0, MOST_SETBACKS).map(({ action, outcome, detail = '' }) => {
    const subject = action.session ? shortId(action.session.id) : clean(action.profile ?? '');
    return `${(outcome === 'skipped' ? yellow : red)(outcome)} ${`${action.type} ${subject}`.trim()}: ${showText(detail, style)}`;
  });
  if (setbacks.length > lines.length)
    lines.push(
      showText(
        text`… and ${setbacks.length - lines.length} more: see ${quoted('log', '--run', execution?.run ?? '')}`,
        style,
      ),
    );
  if (execution?.stopped)
    lines.push(
      yellow(
        `Stopped by a signal. ${count(work.actions.length - execution.results.length, 'more action')} not started.`,
      ),
    );
  return lines;
}

export function undoHint({ execution }: Changed, style: Style): string[] {
  const isUndoable = execution?.results.some(
    ({ action, outcome }) => outcome === 'done' && action.effect !== 'freed' && action.type !== 'undo',
  );
  return isUndoable
    ? [style.colors.dim(showText(text`To take this back: ${command('undo', execution?.run ?? '')}`, style))]
    : [];
}
