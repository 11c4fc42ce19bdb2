// A retain rule or a pin that names a session's id also keeps it in the trash, where no other matcher looks.
import { planExpiry } from '../actions/expire-trash.js';
import { uniqueBy } from '../model/collections.js';
import { containsAll } from '../model/files.js';
import type { DraftWork } from '../model/plan.js';
import type { RetainRule, Rule, Selector } from '../model/policy.js';
import type { TrashedSession } from '../model/session-copy.js';
import { idOf, mainCopy } from '../model/session.js';
import { notice } from '../report/notices/index.js';
import { rulesWithPins } from '../rules/pins.js';
import type { PlanInput } from '../rules/world.js';
import { trashedSessions } from './commands/trashed-sessions.js';
import { withRecordsForgotten } from './thread-records.js';

export type RetainedInTrash = TrashedSession & { rule: string };

export function retainsById(rule: Rule): rule is RetainRule {
  return rule.action === 'retain' && rule.match.some(({ id }) => id);
}

export function retainedInTrash(input: PlanInput): RetainedInTrash[] {
  const { sessions, probes } = input.inventory;
  const rules = rulesWithPins(input).filter(retainsById);
  if (rules.length === 0) return [];
  return trashedSessions(input.inventory).flatMap((trashed) => {
    const { id, entry, transcript } = trashed;
    const namesIt = (selector: Selector): boolean => selector.id?.some((start) => id.startsWith(start)) === true;
    const rule = rules.find(({ match, except }) => match.some(namesIt) && !except.some(namesIt));
    // The user chose to replace this transcript, with `restore`.
    if (!rule || entry.action === 'restore') return [];
    const livesOn = sessions.some(
      (it) =>
        it.id === id &&
        !input.backups.has(it.profile) &&
        containsAll(probes.compare(mainCopy(it).transcript, transcript)),
    );
    return livesOn ? [] : { ...trashed, rule: rule.name };
  });
}

export function expireUnretained(input: PlanInput): DraftWork {
  // Without a policy, only `trash empty` empties the trash, even when `apply` runs to protect pinned sessions.
  if (input.policy.file === undefined) return { drafts: [], notices: [] };
  const retained = retainedInTrash(input);
  const staying = new Set(retained.map(({ entry }) => entry.folder));
  const { drafts, notices } = withRecordsForgotten(planExpiry(input, staying), input.inventory, input.inventory);
  const kept = uniqueBy(retained, idOf).map(({ id, profile, rule }) =>
    notice('retained-in-trash', { session: id, profile, rule }),
  );
  return { drafts, notices: [...notices, ...kept] };
}
