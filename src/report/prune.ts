import { groupBy, sumBy, unique } from '../model/collections.js';
import type { Pruning, Spared } from '../model/command-results.js';
import { count, DAY, formatBytes, HOUR, MINUTE } from '../model/units.js';
import { command, text } from '../model/wording/text.js';
import type { SurveyedChange } from './change.js';
import { removalSummary, sessionsAndTraces } from './removal.js';
import { pruneTable, traceTable } from './session-tables.js';
import { clean, paragraph, sections, showPath, showText, type Style, toJson } from './style.js';

const STAYING_AS: Partial<Record<Spared['cause'], string>> = {
  retained: 'by the policy (see --ignore-policy)',
  running: 'open in a running client',
  'pinned-job': "pinned in Claude Code's list of jobs",
  'pinned-thread': 'pinned in Codex',
  needed: 'needed by a fork',
  active: 'changed a moment ago',
  restored: 'restored a short while ago',
  waiting: 'in a profile that cannot be seen',
};

type Flags = { limit: number; plain?: boolean; dryRun?: boolean; profile?: string; permanent?: boolean };

export function pruneLines(changed: SurveyedChange<Pruning>, flags: Flags, style: Style): string[] {
  const { rows, equivalent } = changed.work;
  const { file } = changed.survey.policy;
  const { limit, plain } = flags;
  const wrapped = (lines: string[]): string[] => lines.flatMap((line) => paragraph(line, '', style));
  const showWhy = unique(rows.map(({ why }) => why)).length > 1;
  const more = rows.length > limit ? [`… and ${rows.length - limit} more; -n 0 lists all.`] : [];
  // A second "rules:" in a file would be an error.
  const lead =
    file === undefined
      ? ['A policy that does the same:', 'rules:']
      : wrapped([`To do the same by policy, add under "rules:" in ${showPath(file, style)}`]);
  return sections(
    rows.length === 0 ? [] : [...pruneTable(rows.slice(0, limit), showWhy, plain, style), ...more],
    traceTable(changed.work, plain, style),
    wrapped(totalLines(changed)),
    [...lead, ...ruleLines(equivalent, flags)],
    wrapped(equivalent.clashes.map((clash) => `The policy would then be invalid: ${clean(clash)}.`)),
    lastLines(changed, flags, style),
  );
}

const exactly = (ms: number): string =>
  ms % DAY === 0 ? `${ms / DAY}d` : ms % HOUR === 0 ? `${ms / HOUR}h` : `${ms / MINUTE}min`;

/** As the items of a YAML list. */
function ruleLines({ prunes, sweep }: Pruning['equivalent'], { profile, permanent }: Flags): string[] {
  const scope = profile === undefined ? [] : [`profile: ${toJson(profile)}`];
  const rule = (name: string, fields: readonly string[]): string[] => [
    `  - name: ${name}`,
    ...[...fields, ...(permanent ? ['permanent: true'] : [])].map((field) => `    ${field}`),
  ];
  const lines = prunes.flatMap(({ name, match: [{ olderThan, origin } = {}] }) => {
    const kind = olderThan === undefined ? 'orphaned: true' : `olderThan: ${exactly(olderThan)}`;
    const conditions = [kind, ...scope, ...(origin ? [`origin: [${origin.join(', ')}]`] : [])];
    return rule(name, ['action: prune', `match: { ${conditions.join(', ')} }`]);
  });
  if (!sweep) return lines;
  return [
    ...lines,
    ...rule(sweep.name, ['action: sweep', 'what: traces', `olderThan: ${exactly(sweep.olderThan)}`, ...scope]),
  ];
}

function totalLines({ work: { actions, going, spared }, survey }: SurveyedChange<Pruning>): string[] {
  const size = formatBytes(sumBy(actions, ({ bytes }) => bytes));
  const untouched = count(survey.inventory.sessions.length - going.length, 'session');
  return [
    actions.length === 0 ? 'Nothing to prune.' : `${sessionsAndTraces(actions)}, ${size}; ${untouched} untouched.`,
    ...[...groupBy(spared, ({ cause }) => cause)].map(
      ([cause, group]) =>
        `${cause === 'retained' ? 'Retained' : 'Held'}: ${count(group.length, 'session')} ${STAYING_AS[cause] ?? cause}.`,
    ),
  ];
}

function lastLines(changed: SurveyedChange<Pruning>, { dryRun }: Flags, style: Style): string[] {
  const { work, execution, survey } = changed;
  if (work.actions.length === 0) return [];
  if (execution) return removalSummary(changed, survey.policy, style);
  const permanent = work.actions.some(({ effect }) => effect === 'freed');
  const hasOrphans = work.going.some(({ session }) => session.directory === 'deleted');
  return [
    ...(hasOrphans ? [showText(text`If a project only moved: ${command('relink', 'OLD', 'NEW')}`, style)] : []),
    `Pass --yes${dryRun ? ' without --dry-run' : ''} to ${permanent ? 'delete them for good' : 'move them to the trash'}.`,
  ];
}
