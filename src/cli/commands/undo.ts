import type { Command } from 'commander';
import { type Change, change } from '../../engine/change.js';
import { type Undo, undoWork } from '../../engine/undo.js';
import { groupBy, sumBy, unique } from '../../model/collections.js';
import type { ActionType } from '../../model/plan.js';
import { shortId } from '../../model/session.js';
import { count, formatBytes, formatDay } from '../../model/units.js';
import { actionName } from '../../planner/commands/undo.js';
import { effectiveActions } from '../../report/change.js';
import { clean, paragraph, showTime, type Style } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption } from '../options.js';

interface Flags {
  dryRun?: boolean;
  json?: boolean;
}

const INVERSES: Record<ActionType, string> = {
  prune: 'sessions back from the trash',
  sweep: 'sweeps back from the trash',
  retire: 'moved sessions back in their profile',
  archive: 'sessions back from the archive',
  handoff: 'copies removed',
  memory: 'memory merges taken back',
  restore: 'restores taken back',
  relink: 'relinks taken back',
  configure: 'cleanup periods set back',
  protect: 'safety copies removed',
  release: 'safety copies put back',
  mark: 'markers removed',
  expire: 'expiries',
  undo: 'undos',
};

export const examples = ['undo --dry-run', 'undo', 'undo 12'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[run]', 'its number in "sessionctl log"; else the last run that did more than upkeep')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (id: string | undefined, { dryRun = false, json }: Flags) => {
      const context = cli.stoppable(cli.context());
      const options = { command: 'undo', dryRun, secrets: false };
      const changed = await change(context, options, (surveyed) => undoWork(context, id, surveyed));
      finish(cli, changed, { json, lines: describe(changed, cli.terminal.style) });
    });
}

function describe(changed: Change<Undo>, style: Style): string[] {
  const { work, execution, survey } = changed;
  const { run } = work;
  if (!run) return ['There is nothing to undo.'];
  if (work.actions.length === 0) return work.notices.length > 0 ? [] : [`Nothing of run ${run.run} is left to undo.`];

  const actions = effectiveActions(changed);
  const what = `${count(actions.length, 'action')} of run ${run.run}`;
  const types = new Map(run.actions.map((logged) => [actionName(run, logged), logged.action]));
  const heldUntil = formatDay(survey.now + survey.policy.safety.trashFor);
  const isHeld = survey.policy.file !== undefined && actions.some(({ holds }) => holds?.length);
  return [
    `${execution ? 'Undid' : 'Would undo'} ${what} (${clean(run.command)}, ${showTime(Date.parse(run.time))})`,
    ...[...groupBy(actions, ({ undoes = '' }) => types.get(undoes))].flatMap(([type, group]) => {
      const ids = unique(group.flatMap(({ session }) => (session ? shortId(session.id) : [])));
      const some = ids.length > 0 ? ` (${[...ids.slice(0, 3), ...(ids.length > 3 ? ['…'] : [])].join(', ')})` : '';
      const bytes = sumBy(group, (action) => action.bytes);
      const size = bytes > 0 ? `, ${formatBytes(bytes)}` : '';
      return paragraph(`${INVERSES[type ?? 'undo']}: ${group.length}${size}${some}`, '  ', style);
    }),
    ...(isHeld
      ? paragraph(
          `No rule touches what comes back until ${heldUntil}. To keep it longer, change the policy.`,
          '',
          style,
        )
      : []),
  ];
}
