// One scan of Claude Code's profiles.
import { once, unique } from '../../model/collections.js';
import { idStart } from '../../model/ids.js';
import type { Lister, ListerSetting } from '../listing.js';
import { AgentOwners } from './agent-owners.js';
import { agentWorktreesOf } from './agent-worktrees.js';
import { summingUp } from './foreign-summaries.js';
import { forkProbe } from './forks.js';
import { historiesOf } from './history/lines.js';
import { ProfileLister } from './listing.js';
import { mentionProbe } from './mentions.js';
import { listSharedFolders, sharedFoldersOf } from './outside-profiles.js';
import { assignPlans } from './plan-files.js';
import { pinnedJobsIn, provenLeftovers, withoutLookAlikes } from './proof-of-ownership.js';
import { VaultLister } from './vault-listing.js';

export function listerFor(setting: ListerSetting): Lister {
  const { profiles, places, policy, saved, projectFolders, compareFiles, packNotes, onListed } = setting;
  const owners = new AgentOwners(places.cacheDir);
  const common = { ownerOf: owners.ownerOf, projectFolders, compareFiles, packNotes, onListed };
  const sharedFolders = sharedFoldersOf(places, profiles, policy);
  const pinnedJobs = pinnedJobsIn(profiles.flatMap((it) => (it.availability === 'online' ? it.store.root : [])));
  return {
    listProfile({ name, store }) {
      const sharing = profiles.filter((other) => other.primary === name && other.store.root !== store.root);
      const aliases = unique(sharing.map((other) => other.store.root));
      return new ProfileLister(store, { ...common, profile: name, aliases }).list();
    },
    listVault: ({ name, vault }) => new VaultLister(vault, { ...common, profile: name }).list(),
    settle(found, readingOf) {
      owners.save();
      const pairs = withoutLookAlikes(found.pairs, readingOf);
      const unowned = [
        ...assignPlans(found.leftovers, pairs, readingOf),
        ...(projectFolders ? [] : listSharedFolders(sharedFolders, pairs)),
      ];
      return { pairs, leftovers: provenLeftovers(unowned, { profiles, pairs, pinnedJobs, seenIds: saved.seenIds }) };
    },
    complete(sessions, leftovers) {
      for (const session of sessions) if (pinnedJobs.has(idStart(session.id))) session.pinnedJob = true;
      return {
        sharedFolders,
        agentWorktrees: once(() => agentWorktreesOf(sessions)),
        texts: {
          histories: once(() => historiesOf(profiles)),
          sharingMessages: forkProbe(),
          summingUp,
          filesMentioning: mentionProbe(profiles, leftovers, saved.trash),
        },
      };
    },
  };
}
