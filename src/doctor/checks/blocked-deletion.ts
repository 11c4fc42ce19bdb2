import { groupBy } from '../../model/collections.js';
import { isBudget, type PruneRule } from '../../model/policy.js';
import type { Session } from '../../model/session.js';
import { count } from '../../model/units.js';
import { selectMatching } from '../../rules/selection.js';
import { worldOf } from '../../rules/world.js';
import { at, type Check, type Examination, idsOf, someOf } from '../check.js';

interface Keeping {
  session: Session;
  keeper: string;
  fix: string;
}

export const blockedDeletion: Check = {
  summary: 'A retain rule, the archive or a backup keeps what a `permanent` rule selects',
  level: 'warn',
  run: (examination) =>
    examination.policy.rules.flatMap((rule) => {
      // A rule that asks for a backup is there to delete only what a backup keeps.
      if (rule.action !== 'prune' || !rule.permanent || rule.match.every(({ backedUpIn }) => backedUpIn)) return [];
      return [...groupBy(keepingsOf(rule, examination), ({ keeper }) => keeper)].map(([keeper, group]) => {
        const sessions = [...new Map(group.map(({ session }) => [session.id, session])).values()];
        return {
          message: `The rule "${rule.name}" is to delete ${count(sessions.length, 'session')} for good, but ${keeper} keeps a copy ${someOf(sessions)}.`,
          fix: group[0].fix,
          sessions: idsOf(sessions),
          ...at(rule),
        };
      });
    }),
};

function keepingsOf(rule: PruneRule, examination: Examination): Keeping[] {
  const { plan, backups } = examination;
  const inBackup = (session: Session, profile: string): Keeping => ({
    session,
    keeper: `the profile ${profile}`,
    fix: `Add an alternative with "profile: ${profile}" to its match, and put the sessions under "except" in the rule that copies them.`,
  });
  // What the rule would select if it saw backups and the archive. The originals may be long gone.
  const unsheltered = examination.inventory.sessions.map((session) =>
    session.standing === 'archived' ? { ...session, standing: 'vanished' as const } : session,
  );
  const world = worldOf({ ...examination, backups: new Set() }, unsheltered);
  const meant = new Set(isBudget(rule) ? [] : selectMatching(rule, world).map(({ session }) => session.key));

  return plan.decisions.flatMap(({ session, verdict, rule: winner, selectedBy, copiedTo }): Keeping[] => {
    if (selectedBy.includes(rule.name)) {
      const outranked = verdict !== 'prune' && winner !== null;
      const byRule = outranked
        ? [{ session, keeper: `the rule "${winner}"`, fix: `Put them under "except" in the rule "${winner}".` }]
        : [];
      return [...byRule, ...copiedTo.map((profile) => inBackup(session, profile))];
    }
    if (!meant.has(session.key) || verdict === 'prune') return [];
    if (backups.has(session.profile)) return [inBackup(session, session.profile)];
    return session.standing === 'archived'
      ? [{ session, keeper: 'the archive', fix: 'Add an alternative with "archived: true" to its match.' }]
      : [];
  });
}
