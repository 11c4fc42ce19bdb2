// Which of a session's export rules are to be followed.
import type { ExportRule } from '../model/policy.js';
import { isEmptyStub } from '../model/session.js';
import { hasStub } from '../model/session-files.js';
import { mayRemove } from './judge.js';
import type { Ruling } from './ruling.js';
import type { Selection } from './selection.js';

export function isExport(claim: Selection): claim is Selection<ExportRule> {
  return claim.rule.action === 'export';
}

/** The name of a rule that wants the session's text gone for good, whether or not it wins. */
export function permanentRuleOf({ selections }: Ruling): string | undefined {
  return selections.find((claim) => claim.rule.action === 'prune' && claim.rule.permanent && mayRemove(claim))?.rule
    .name;
}

/** Why no export rule writes the session. */
export function whyNotExported(ruling: Ruling): string | undefined {
  const { session } = ruling;
  const permanent = permanentRuleOf(ruling);
  if (permanent !== undefined) return `the permanent rule "${permanent}" selects it`;
  if (session.purged) return 'its owner deleted it with "claude purge"';
  return isEmptyStub(session) && !hasStub(session) && session.unreadable === undefined ? 'it is empty' : undefined;
}

export function exportsOf(ruling: Ruling): Selection<ExportRule>[] {
  const claims = ruling.selections.filter(isExport);
  return claims.length > 0 && whyNotExported(ruling) === undefined ? claims : [];
}
