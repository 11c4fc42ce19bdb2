// What Claude Code's own cleanup would do, and what the plan does about it.
import { maxBy, sumBy } from '../model/collections.js';
import type { CleanupOutlook } from '../model/plan.js';
import { count } from '../model/units.js';
import { clean, paragraph, showPath, type Style } from './style.js';

function describe({ days, setBy, status, cause, atRisk }: CleanupOutlook, style: Style): string {
  const threat = `deletes after ${count(days ?? 0, 'day')}${atRisk > 0 ? `, and would take ${count(atRisk, 'session')} now` : ''}.`;
  if (setBy) {
    const ahead =
      cause === null ? '' : ` It gets ahead of the policy, since ${cause}. Only the vault keeps retained sessions.`;
    const source = setBy.managed ? 'the managed settings' : "a project's settings";
    return `${threat} That is set by ${source}, ${showPath(setBy.file, style)}, which sessionctl cannot override.${ahead}`;
  }
  switch (status) {
    case 'off':
      return 'does not run, since settings.json is invalid. See "sessionctl doctor".';
    case 'taken-over':
      return 'is taken over by sessionctl.';
    case 'takes-over':
      return `${threat} sessionctl takes over, since ${cause ?? ''}.`;
    case 'cannot':
      return `${threat} It gets ahead of the policy, since ${cause ?? ''}, but settings.json is read-only. Set "cleanupPeriodDays": 36500 at its source.`;
    case 'opted-out':
      return `${threat} It gets ahead of the policy, since ${cause ?? ''}; "builtinCleanup: leave" lets it.`;
    case 'left':
      return `${threat} No rule waits longer, so it is left as it is.`;
  }
}

export function cleanupLines(outlooks: readonly CleanupOutlook[], style: Style): string[] {
  const shown = outlooks.filter(({ status, days }) => status !== 'left' || (days ?? 0) < 36500);
  if (shown.length === 0) return [];
  const lines = shown.flatMap((outlook) =>
    paragraph(clean(`${outlook.profile}: ${describe(outlook, style)}`), '    ', style).map((line, at) =>
      at === 0 ? line.slice(2) : line,
    ),
  );
  const stranded = shown.filter(({ expireAfterDays, unselected }) => expireAfterDays !== null && unselected > 0);
  const sessions = sumBy(stranded, ({ unselected }) => unselected);
  const lead = `No rule selects ${count(sessions, 'session')}, which will no longer expire. This rule would expire them:`;
  const advice = [
    ...paragraph(lead, '  ', style),
    `    - { name: expire-the-rest, action: prune, match: { olderThan: ${maxBy(stranded, ({ expireAfterDays }) => expireAfterDays ?? 0)}d } }`,
  ];
  return [style.colors.bold("Claude Code's own cleanup"), ...lines, ...(stranded.length > 0 ? advice : [])];
}
