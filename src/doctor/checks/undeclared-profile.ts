import { undeclaredProfiles } from '../../inventory/profile-folders.js';
import type { Check } from '../check.js';

export const undeclaredProfile: Check = {
  summary: 'A folder such as ~/.claude-work has sessions and is not declared',
  level: 'warn',
  needsNoStore: true,
  run: ({ policy, places }) => undeclaredProfiles(policy, places),
};
