import { statSync } from 'node:fs';
import { attempt, UserError } from '../../model/errors.js';
import { planRelink, type Route } from '../../planner/commands/relink.js';
import { type Change, change } from '../changing/change.js';
import type { Context } from '../context.js';
import { WITHOUT_RULES } from '../survey.js';

export async function relink(context: Context, { from, to, dryRun }: Route & { dryRun?: boolean }): Promise<Change> {
  if (!attempt(() => statSync(to))?.isDirectory()) throw new UserError(`${to} is not a folder: move the project first`);
  if (from === to) throw new UserError('the old folder and the new one are the same');
  return change(context, { ...WITHOUT_RULES, command: 'relink', dryRun, thorough: true }, (surveyed) => {
    const { probes } = surveyed.inventory;
    return planRelink({ from: probes.resolveProject(from), to: probes.resolveProject(to) }, surveyed);
  });
}
