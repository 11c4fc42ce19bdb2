import { primaryOf } from '../../model/inventory.js';
import { count } from '../../model/units.js';
import { someIds } from '../../rules/notices.js';
import { at, type Check, idsOf } from '../check.js';

export const backupCoverage: Check = {
  summary: 'Sessions that a copy rule selects are not whole in its target',
  level: 'warn',
  run: ({ policy, plan, inventory }) =>
    policy.rules.flatMap((rule) => {
      if (rule.action !== 'handoff' || rule.mode !== 'copy') return [];
      const target = primaryOf(inventory, rule.to);
      const toCopy = new Set(
        plan.actions.flatMap(({ type, to, session }) =>
          type === 'handoff' && to === target ? (session?.id ?? []) : [],
        ),
      );
      const selected = plan.decisions.filter(
        ({ selectedBy, session }) => selectedBy.includes(rule.name) && !session.purged,
      );
      const stuck = selected.filter(({ copiedTo }) => !copiedTo.includes(target));
      const lacking = selected.flatMap(({ session, copiedTo }) =>
        toCopy.has(session.id) || !copiedTo.includes(target) ? session : [],
      );
      if (lacking.length === 0) return [];
      return {
        level: stuck.length > 0 ? undefined : 'info',
        message: `${rule.to} lacks all or part of ${lacking.length} of the ${count(selected.length, 'session')} that "${rule.name}" copies: ${someIds(lacking)}.`,
        fix:
          stuck.length > 0
            ? `"sessionctl apply --dry-run" says why ${stuck.length} of them cannot be copied.`
            : 'Run "sessionctl apply".',
        sessions: idsOf(lacking),
        ...at(rule),
      };
    }),
};
