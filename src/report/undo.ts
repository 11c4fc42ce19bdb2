import { groupBy, sumBy, unique } from '../model/collections.js';
import type { Undo } from '../model/command-results.js';
import type { ActionType } from '../model/plan.js';
import { count, formatBytes, formatDay } from '../model/units.js';
import { someIds } from '../model/wording/lists.js';
import { effectiveActions, type SurveyedChange } from './change.js';
import { clean, paragraph, showTime, type Style } from './style.js';

const INVERSES: Record<ActionType, string> = {
  prune: 'sessions back from the trash',
  sweep: 'groups of leftover files back from the trash',
  retire: 'moved sessions back in their profile',
  archive: 'sessions back from the archive',
  pack: 'archived sessions unpacked',
  unpack: 'sessions packed again',
  handoff: 'copies removed',
  export: 'exports taken back',
  memory: 'memory merges taken back',
  restore: 'restores taken back',
  relink: 'relinks taken back',
  import: 'imports taken back',
  pin: 'pins removed',
  unpin: 'pins put back',
  configure: "profiles with Claude Code's own cleanup on again",
  describe: 'routine changes taken back',
  protect: 'routine changes taken back',
  release: 'routine changes taken back',
  mark: 'routine changes taken back',
  expire: 'routine changes taken back',
  forget: 'deletions of prompts',
  undo: 'undos',
};

export function undoLines(changed: SurveyedChange<Undo>, style: Style): string[] {
  const { work, execution, survey } = changed;
  const { run, types } = work;
  if (!run) return ['There is nothing to undo.'];
  if (work.actions.length === 0) return work.notices.length > 0 ? [] : [`Nothing of run ${run.run} is left to undo.`];

  const actions = effectiveActions(changed);
  const what = `${count(actions.length, 'action')} of run ${run.run}`;
  const heldUntil = formatDay(survey.now + survey.policy.safety.trashFor);
  const hold = `No rule touches what comes back until ${heldUntil}. To keep it longer, change the policy.`;
  const isHeld = survey.policy.file !== undefined && actions.some(({ holds }) => holds?.length);
  return [
    `${execution ? 'Undid' : 'Would undo'} ${what} (${clean(run.command)}, ${showTime(Date.parse(run.time))})`,
    ...[...groupBy(actions, ({ undoes = '' }) => INVERSES[types?.get(undoes) ?? 'undo'])].flatMap(([words, group]) => {
      const ids = unique(group.flatMap(({ session }) => session?.id ?? []));
      const some = ids.length > 0 ? ` (${someIds(ids)})` : '';
      const bytes = sumBy(group, (action) => action.bytes);
      const size = bytes > 0 ? `, ${formatBytes(bytes)}` : '';
      return paragraph(`${words}: ${group.length}${size}${some}`, '  ', style);
    }),
    ...(isHeld ? paragraph(hold, '', style) : []),
  ];
}
