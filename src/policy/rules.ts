import { isRecord } from '../model/collections.js';
import type {
  ArchiveRule,
  Budget,
  ExportRule,
  HandoffRule,
  PruneRule,
  RetainRule,
  Rule,
  SweepRule,
} from '../model/policy.js';
import type {
  ArchiveRuleFile,
  ExportRuleFile,
  Grouping,
  HandoffRuleFile,
  PruneRuleFile,
  RetainRuleFile,
  RuleFile,
  SweepRuleFile,
} from '../model/policy-file.js';
import { DAY } from '../model/units.js';
import { asIs, type Field } from './field.js';
import { parseDuration, parsePruneLimit, parseSize } from './quantities.js';
import { parseNameGlob, readSelector } from './selectors.js';
import { parseSystem } from './machine-filter.js';

type Named = Pick<Rule, 'name' | 'at' | 'when'>;

export function readRule(rule: Field<RuleFile>): Rule | undefined {
  if (!isRecord(rule.raw)) return undefined;
  const when = rule.get('when');
  const named: Named = {
    name: rule.get('name').value ?? '',
    at: rule.location,
    when: when.read(() => ({
      host: when.get('host').readList(parseNameGlob),
      os: when.get('os').readList(parseSystem),
    })),
  };
  switch (rule.get('action').value) {
    case 'retain':
      return readRetain(rule as Field<RetainRuleFile>, named);
    case 'handoff':
      return readHandoff(rule as Field<HandoffRuleFile>, named);
    case 'export':
      return readExport(rule as Field<ExportRuleFile>, named);
    case 'archive':
      return readArchive(rule as Field<ArchiveRuleFile>, named);
    case 'prune':
      return readPrune(rule as Field<PruneRuleFile>, named);
    case 'sweep':
      return readSweep(rule as Field<SweepRuleFile>, named);
    case undefined:
      return undefined;
  }
}

function readSelectors(rule: Field<Pick<ArchiveRuleFile, 'match' | 'except'>>): Pick<ArchiveRule, 'match' | 'except'> {
  const match = rule.get('match').entries().map(readSelector);
  return { match: match.length > 0 ? match : [{}], except: rule.get('except').entries().map(readSelector) };
}

/** A count without its grouping is refused, since per project, per profile and in all each seem obvious to somebody. */
function readGrouping(per: Field<Grouping | undefined>, counts: Field<unknown>[], keys: string): Grouping {
  const counted = counts.find((field) => field.raw !== undefined);
  if (per.raw === undefined) counted?.report('say what this is counted in: add "per: project", "profile" or "all"');
  else if (!counted) per.report(`"per" needs ${keys} beside it`);
  return per.value ?? 'all';
}

function readRetain(rule: Field<RetainRuleFile>, named: Named): RetainRule {
  const last = rule.get('last');
  const per = readGrouping(rule.get('per'), [last], '"last"');
  const archiveAfter = rule.get('archiveAfter').read(parseDuration);
  return { ...named, ...readSelectors(rule), action: 'retain', last: last.value, per, archiveAfter };
}

function readHandoff(rule: Field<HandoffRuleFile>, named: Named): HandoffRule {
  return {
    ...named,
    ...readSelectors(rule),
    action: 'handoff',
    to: rule.get('to').value ?? '',
    mode: rule.get('mode').value ?? 'copy',
    memory: rule.get('memory').value ?? false,
  };
}

function readExport(rule: Field<ExportRuleFile>, named: Named): ExportRule {
  const to = rule.get('to');
  if (/[*?]/.test(to.value ?? '')) to.report('"to" is one folder, and takes no wildcard');
  return { ...named, ...readSelectors(rule), action: 'export', to: to.read(to.absolute) ?? '' };
}

function readArchive(rule: Field<ArchiveRuleFile>, named: Named): ArchiveRule {
  return {
    ...named,
    ...readSelectors(rule),
    ...readBudget(rule),
    action: 'archive',
    compress: rule.get('compress').value ?? false,
  };
}

function readBudget(rule: Field<Pick<PruneRuleFile, keyof Budget>>): Budget {
  const [maxSize, maxCount] = [rule.get('maxSize'), rule.get('maxCount')];
  return {
    maxSize: maxSize.read(parseSize),
    maxCount: maxCount.value,
    per: readGrouping(rule.get('per'), [maxSize, maxCount], '"maxSize" or "maxCount"'),
  };
}

function readPrune(rule: Field<PruneRuleFile>, named: Named): PruneRule {
  if ([rule.get('match'), rule.get('maxSize'), rule.get('maxCount')].every((field) => field.raw === undefined)) {
    rule.report('this rule would prune every session: add "match", "maxSize" or "maxCount"');
  }
  return {
    ...named,
    ...readSelectors(rule),
    ...readBudget(rule),
    action: 'prune',
    permanent: rule.get('permanent').value ?? false,
    maxPrune: rule.get('maxPrune').read(parsePruneLimit),
  };
}

function readSweep(rule: Field<SweepRuleFile>, named: Named): SweepRule {
  const what = rule.get('what').readList(asIs) ?? [];
  if (what.includes('history') && rule.get('permanent').value !== true)
    rule.get('what').report('lines of the history cannot go to the trash: add "permanent: true" to this rule');
  return {
    ...named,
    action: 'sweep',
    what,
    olderThan: rule.get('olderThan').read(parseDuration) ?? DAY,
    profile: rule.get('profile').readList(asIs),
    permanent: rule.get('permanent').value ?? false,
  };
}
