import { primaryOf, profileNamed } from '../../model/inventory.js';
import { count } from '../../model/units.js';
import { quoted, text } from '../../model/wording/text.js';
import { at, type Check, idsOf, someOf } from '../check.js';

export const backupCoverage: Check = {
  summary: 'Sessions that a copy rule selects are not whole in its target',
  level: 'warn',
  run: ({ policy, plan, inventory }) =>
    policy.rules.flatMap((rule) => {
      if (rule.action !== 'handoff' || rule.mode !== 'copy') return [];
      const target = primaryOf(inventory, rule.to);
      // What an unplugged disk holds is unknown. The check "offline" says when it has been away too long.
      if (profileNamed(inventory, target).availability !== 'online') return [];
      const toCopy = new Set(
        plan.actions.flatMap(({ type, to, session }) =>
          type === 'handoff' && to === target ? (session?.id ?? []) : [],
        ),
      );
      const selected = plan.decisions.filter(
        ({ selectedBy, session }) =>
          selectedBy.includes(rule.name) && !session.purged && session.standing !== 'waiting',
      );
      const stuck = selected.filter(({ copiedTo }) => !copiedTo.includes(target));
      const lacking = selected.flatMap(({ session, copiedTo }) =>
        toCopy.has(session.id) || !copiedTo.includes(target) ? session : [],
      );
      if (lacking.length === 0) return [];
      return {
        level: stuck.length > 0 ? undefined : 'info',
        message: `${rule.to} lacks all or part of ${count(lacking.length, 'session')} that "${rule.name}" copies ${someOf(lacking)}.`,
        fix:
          stuck.length > 0
            ? text`${quoted('apply', '--dry-run')} says why ${stuck.length} of them cannot be copied.`
            : text`Run ${quoted('apply')}.`,
        sessions: idsOf(lacking),
        ...at(rule),
      };
    }),
};
