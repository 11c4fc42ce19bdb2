// What `sessionctl prune` selects: the same as the rules that it prints.
import { groupBy } from '../../model/collections.js';
import type { Choice } from '../../model/command-results.js';
import type { PruneRule, Selector } from '../../model/policy.js';
import { newestFirst, type Origin } from '../../model/session.js';
import { mayRemove } from '../../rules/judge.js';
import { selectMatching } from '../../rules/selection.js';
import { describeMatch } from '../../rules/selectors.js';
import { type PlanInput, worldOf } from '../../rules/world.js';

export interface PruneCriteria {
  olderThan: number | undefined;
  orphaned: boolean;
  profile: string | undefined;
  origin: Origin[] | undefined;
}

export interface PruneChoice extends Choice {
  why: ('old' | 'orphaned')[];
}

export function selectorsFor({ olderThan, orphaned, profile, origin }: PruneCriteria): Selector[] {
  const scope: Selector = { ...(profile !== undefined && { profile: [profile] }), ...(origin && { origin }) };
  return [...(olderThan === undefined ? [] : [{ ...scope, olderThan }]), ...(orphaned ? [{ ...scope, orphaned }] : [])];
}

/** Oldest first. */
export function chooseToPrune(criteria: PruneCriteria, input: PlanInput): PruneChoice[] {
  const world = worldOf(input);
  const at = { file: '', line: 0, column: 0 };
  const selections = selectorsFor(criteria).flatMap((selector) => {
    const rule: PruneRule = {
      name: 'prune',
      at,
      action: 'prune',
      match: [selector],
      except: [],
      per: 'all',
      permanent: false,
    };
    return selectMatching(rule, world).filter(mayRemove);
  });
  return [...groupBy(selections, ({ session }) => session)]
    .sort(([a], [b]) => newestFirst(b, a))
    .map(([session, claims]) => ({
      session,
      reason: claims.map(({ selector }) => describeMatch(selector, session, world).join(', ')).join('; '),
      why: claims.map(({ selector }) => (selector.orphaned ? 'orphaned' : 'old')),
    }));
}
