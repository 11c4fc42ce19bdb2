import { describeUnlisted, unlistedAgents } from '../../inventory/named-agents.js';
import { undeclaredProfiles } from '../../inventory/profile-folders.js';
import type { Check, Observation } from '../check.js';

export const undeclaredProfile: Check = {
  summary: 'A folder such as ~/.claude-work has sessions and is not declared',
  level: 'warn',
  needsNoStore: true,
  run: ({ policy, places }) => [
    ...undeclaredProfiles(policy, places),
    ...unlistedAgents(policy, places).map((found): Observation => ({
      ...describeUnlisted(found, policy, places),
      level: 'info',
    })),
  ],
};
