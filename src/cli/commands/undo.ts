import type { Command } from 'commander';
import { change } from '../../engine/change.js';
import { undoWork } from '../../engine/history.js';
import { groupBy, sumBy } from '../../model/collections.js';
import { count, formatBytes, formatDay } from '../../model/units.js';
import { effectiveActions } from '../../report/change.js';
import { clean, showTime } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption } from '../options.js';

export const examples = ['undo --dry-run', 'undo', 'undo 12'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[run]', 'its number in "sessionctl log"; else the last run that did more than upkeep')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (id: string | undefined, { dryRun = false, json }: { dryRun?: boolean; json?: boolean }) => {
      const context = cli.stoppable(cli.context());
      const changed = await change(context, { command: 'undo', dryRun }, (surveyed) => undoWork(context, id, surveyed));
      const { run, actions: planned } = changed.work;
      if (!run || planned.length === 0) {
        finish(cli, changed, {
          json,
          lines: [run ? `Nothing of run ${run.run} can be undone.` : 'There is nothing to undo.'],
        });
        return;
      }
      const actions = effectiveActions(changed);
      const heldUntil = formatDay(changed.survey.now + context.policy.safety.trashFor);
      const lines = [
        `${dryRun ? 'Would undo' : 'Undid'} ${count(actions.length, 'action')} of run ${run.run} (${clean(run.command)}, ${showTime(Date.parse(run.time))})`,
        ...[...groupBy(actions, ({ reason }) => reason.split(' ')[0] ?? '')].map(
          ([type, group]) => `  ${type}: ${group.length}, ${formatBytes(sumBy(group, ({ bytes }) => bytes))}`,
        ),
        ...(actions.some(({ holds }) => holds?.length)
          ? [`No rule touches what comes back until ${heldUntil}. To keep it longer, change the policy.`]
          : []),
      ];
      finish(cli, changed, { json, lines });
    });
}
