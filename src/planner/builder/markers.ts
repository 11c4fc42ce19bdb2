// Puts in front of a plan's actions the markers that they depend on.
import { labelVaultPart, markProfile, markVault, presenceGuards } from '../../actions/folder-markers.js';
import type { Action } from '../../model/plan.js';
import type { PlanInput } from '../../rules/world.js';

/** Returns the marking actions, and makes `actions` wait for them. With `onlyNeeded`, marks only what an action writes to. */
export function planMarkers(
  actions: readonly Action[],
  { inventory, backups }: PlanInput,
  onlyNeeded: boolean,
): Action[] {
  const marks: (Action | undefined)[] = [];
  const vaultMark = inventory.vault.online ? markVault(inventory) : undefined;
  const usesVault = ({ type }: Action): boolean => ['protect', 'archive', 'pack', 'describe'].includes(type);
  if (!onlyNeeded || actions.some(usesVault)) marks.push(vaultMark);

  for (const profile of inventory.profiles) {
    if (profile.availability !== 'online' || profile.primary !== profile.name) continue;
    const arriving = actions.filter(({ type, to }) => to === profile.name && (type === 'handoff' || type === 'memory'));
    const isWanted = arriving.length > 0 || (profile.exists && profile.writable && !onlyNeeded);
    const mark = isWanted ? markProfile(profile, backups.has(profile.name), inventory) : undefined;
    for (const action of arriving) depend(action, [mark], presenceGuards(profile.marker));

    const vaulting = actions.filter((action) => usesVault(action) && action.profile === profile.name);
    const hasPacks =
      vaulting.some(({ steps }) => steps.some(({ op }) => op === 'pack')) ||
      (!onlyNeeded && inventory.sessions.some((it) => it.inVault?.pack && it.profile === profile.name));
    const label = vaulting.length > 0 || hasPacks ? labelVaultPart(profile, inventory, hasPacks) : undefined;
    for (const action of vaulting) depend(action, [vaultMark, label], presenceGuards(inventory.vault.marker));
    for (const action of actions) {
      if (action.type === 'configure' && action.profile === profile.name)
        depend(action, [], presenceGuards(profile.marker));
    }
    marks.push(mark, label);
  }
  return marks.filter((mark) => mark !== undefined);
}

function depend(action: Action, marks: readonly (Action | undefined)[], guards: Action['guards']): void {
  action.needs.push(...marks.filter((mark) => mark !== undefined));
  action.guards.push(...guards);
}
