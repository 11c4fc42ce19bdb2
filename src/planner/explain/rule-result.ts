// Why one rule takes or passes over one session.
import type { ConditionResult, RuleResult } from '../../model/outputs/explain.js';
import { isBudget, type Selector, type SessionRule } from '../../model/policy.js';
import { isEmptyStub } from '../../model/session.js';
import { whyNotExported } from '../../rules/export.js';
import { packingRuleOf } from '../../rules/packing.js';
import { passesOverScript } from '../../rules/retain.js';
import type { Ruling } from '../../rules/ruling.js';
import { groupPhrase, sees, type Selection } from '../../rules/selection.js';
import { answerTo, conditionsOf, matches } from '../../rules/selectors.js';

export function explainRule(rule: SessionRule, ruling: Ruling): RuleResult {
  const { session, world, selections } = ruling;
  const results = (selector: Selector): ConditionResult[] =>
    conditionsOf(selector).map((condition) => {
      const { key, matcher, wanted } = condition;
      const answer = answerTo(condition, session, world);
      const actual =
        matcher.readsTranscript && session.unreadable !== undefined
          ? 'the transcript cannot be read'
          : matcher.actual(session, world);
      return {
        key,
        wanted: matcher.describe(wanted),
        answer: answer === undefined ? 'unknown' : answer ? 'yes' : 'no',
        actual,
      };
    });
  const selection = selections.find((claim) => claim.rule.name === rule.name);
  return {
    name: rule.name,
    action:
      rule.action === 'handoff'
        ? `${rule.mode} to ${rule.to}`
        : rule.action === 'export'
          ? `export to ${rule.to}`
          : rule.action,
    selects: selection !== undefined,
    match: rule.match.map(results),
    except: rule.except.map(results),
    note: (selection ? noteOn(selection, ruling) : whyPassedOver(rule, ruling)) ?? null,
  };
}

function noteOn({ rule, rank }: Selection, ruling: Ruling): string | undefined {
  if (rule.action !== 'export') return rank;
  const why = whyNotExported(ruling) ?? ruling.setbacks.find((it) => it.rule === rule.name)?.cause;
  return why === undefined ? undefined : `but it is not written, since ${why}`;
}

/** Undefined when the conditions say it all. */
function whyPassedOver(rule: SessionRule, { session, world }: Ruling): string | undefined {
  if (!world.policy.agents.includes(session.agent)) return `the policy's "agents" does not list ${session.agent}`;
  const isRetain = rule.action === 'retain';
  const matching = rule.match.filter((selector) => matches(selector, session, world) ?? isRetain);
  if (matching.length === 0 || rule.except.some((selector) => matches(selector, session, world))) return undefined;
  if (isRetain) {
    if (isEmptyStub(session)) return 'an empty session takes no place among the newest';
    if (passesOverScript(rule, session)) return 'a scripted run takes no place among the newest';
    return `not among the newest ${rule.last ?? 0} ${groupPhrase(rule.per)}`;
  }
  if (rule.action === 'handoff' && rule.to === session.profile) return 'it is there already';
  if (packingRuleOf(session, world, rule.name) === rule) return 'it is archived already, and this rule packs it';
  if (!matching.some((selector) => sees(rule, selector, session, world))) {
    return session.standing === 'archived' && !world.backups.has(session.profile)
      ? 'it is archived, and only a removal with "archived: true" sees it'
      : `${session.profile} is a backup, and only a rule that names that profile sees it`;
  }
  if (rule.except.some((selector) => matches(selector, session, world) === undefined))
    return 'an exception may apply, and an unknown protects';
  return isBudget(rule) ? 'within the budget' : undefined;
}
