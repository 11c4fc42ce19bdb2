// The names of profiles that, on this machine, do not mean what their rule's author thinks.
import type { Profile } from '../model/inventory.js';
import { isRemoval, isSessionRule, type Policy, profilesNamedBy, type Rule, type Selector } from '../model/policy.js';
import { quoted, spell, text } from '../model/wording/text.js';
import type { PolicyProblem } from './problems.js';
import { suggest } from './suggest.js';

export function findMisnamedProfiles(policy: Policy, profiles: readonly Profile[]): PolicyProblem[] {
  return policy.rules.flatMap((rule) => {
    const { protecting, exposing } = selectorsByEffect(rule);
    return [
      ...profilesNamedBy(rule).flatMap((name) => (policy.profiles.has(name) ? [] : ifUnknown(name, profiles))),
      ...protecting.flatMap(({ profile = [] }) => profile.flatMap((name) => ifGone(name, profiles, policy))),
      ...exposing.flatMap(({ profile = [] }) => ifShared(profile, profiles)),
    ].map((message) => ({ ...rule.at, message }));
  });
}

function selectorsByEffect(rule: Rule): Record<'protecting' | 'exposing', Selector[]> {
  if (rule.action === 'retain') return { protecting: rule.match, exposing: rule.except };
  return isSessionRule(rule) && isRemoval(rule)
    ? { protecting: rule.except, exposing: rule.match }
    : { protecting: [], exposing: [] };
}

/** A misspelt profile would void a retain rule. */
function ifUnknown(name: string, profiles: readonly Profile[]): string[] {
  const names = profiles.map((profile) => profile.name);
  return names.includes(name)
    ? []
    : [`the profile "${name}" is neither on this machine nor under "profiles": ${suggest(name, names)}`];
}

/** A renamed profile would void a retain rule too, and its old name lives on in the vault. */
function ifGone(name: string, profiles: readonly Profile[], policy: Policy): string[] {
  const profile = profiles.find((it) => it.name === name);
  const isMadeOnUse = name === 'default' || policy.profiles.has(name) || profile?.active === true;
  if (profile?.availability !== 'online' || profile.exists || isMadeOnUse) return [];
  return [
    spell(
      text`the profile "${name}" is gone from ${profile.path}. If it was renamed, write the new name here; if not, run ${quoted('restore', '--vanished')}`,
      policy.program,
    ),
  ];
}

/** Nothing tells which of the profiles that share a store a session came from. */
function ifShared(names: readonly string[], profiles: readonly Profile[]): string[] {
  return profiles.flatMap(({ name, primary, store }) => {
    const owner = profiles.find((it) => it.name === primary);
    return names.includes(name) && !names.includes(primary) && owner?.store.root !== store.root
      ? `"${name}" shares its sessions with "${primary}", so this takes those of both. If that is meant, name both`
      : [];
  });
}
