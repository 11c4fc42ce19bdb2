// Which archived sessions a rule with `compress: true` packs.
import type { ArchiveRule } from '../model/policy.js';
import type { Session } from '../model/session.js';
import { fitsRule } from './selection.js';
import type { World } from './world.js';

/** A pack takes all that is named after its id, so a session stays plain while it shares that with other files. */
function canBePacked(session: Session, world: World): boolean {
  const { id, key, profile, standing, inProfile, inVault, unreadable } = session;
  if (standing !== 'archived' || inProfile || !inVault || inVault.overwritten || unreadable !== undefined) return false;
  return !inVault.pack && !world.copiesOf(id).some((other) => other.profile === profile && other.key !== key);
}

/** A budget decides which sessions leave their profile, so it plays no part here. */
export function packingRuleOf(session: Session, world: World, favoured?: string): ArchiveRule | undefined {
  if (!canBePacked(session, world)) return undefined;
  const rules = world.policy.rules
    .filter((rule): rule is ArchiveRule => rule.action === 'archive' && rule.compress)
    .filter((rule) => rule.name === session.archivedBy || fitsRule(rule, session, world));
  return (
    rules.find(({ name }) => name === favoured) ?? rules.find(({ name }) => name === session.archivedBy) ?? rules[0]
  );
}
