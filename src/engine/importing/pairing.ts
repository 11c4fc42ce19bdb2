// Which profile of this machine takes the sessions of each profile of a source.
import { AGENTS } from '../../agents/index.js';
import { discoverProfiles } from '../../inventory/profile-folders.js';
import { listOf } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { Profile } from '../../model/inventory.js';
import type { BundledProfile } from '../../model/stored/bundle.js';
import { requireProfile } from '../../planner/commands/find-session.js';
import type { Context } from '../context.js';
import type { Survey } from '../survey.js';

const MOST_NEW_PROFILES = 100;

interface Pairing {
  /** Its policy also declares the profiles that are yet to be made. Later runs find those by themselves. */
  context: Context;
  /** By the name that the source has. A profile of an agent that is left alone here has none. */
  targetsIn: (surveyed: Survey) => Map<string, Profile>;
}

/** `lone` is the name of a source that is one profile. If no profile in use has it, the active one takes the sessions. */
export function pairProfiles(
  { profiles, lone }: { profiles: readonly BundledProfile[]; lone?: string },
  chosen: string | undefined,
  context: Context,
): Pairing {
  const { places, policy } = context;
  const known = new Set(discoverProfiles(places, policy).map(({ name }) => name));
  const unpaired = chosen === undefined && lone === undefined ? profiles.filter(({ name }) => !known.has(name)) : [];
  const lacking = unpaired.filter(({ agent }) => policy.agents.includes(agent));
  const taken = profiles.filter((it) => !unpaired.includes(it) || lacking.includes(it));
  const made = lacking.map(({ name, agent }): [string, string] => {
    const home = AGENTS[agent].profiles.homeOfNamed?.(places);
    if (home === undefined || lacking.length > MOST_NEW_PROFILES)
      throw new UserError(`there is no profile "${name}" here: declare it under "profiles", or name another with -p`);
    return [name, `${home}/${name}`];
  });
  const targetOf = ({ name, agent }: BundledProfile, { inventory, backups }: Survey): Profile | undefined => {
    if (!inventory.profiles.some((it) => it.agent === agent && !it.isLeftOut)) return undefined;
    const isPaired = inventory.profiles.some((it) => it.name === lone && !backups.has(it.primary));
    const target = requireProfile(
      inventory,
      chosen ?? (lone === undefined ? name : isPaired ? lone : undefined),
      agent,
    );
    return target.agent === agent ? target : undefined;
  };
  return {
    context: { ...context, policy: { ...policy, profiles: new Map([...policy.profiles, ...made]) } },
    targetsIn: (surveyed) =>
      new Map(taken.flatMap((profile) => listOf(targetOf(profile, surveyed)).map((it) => [profile.name, it]))),
  };
}
