// The profiles that another machine writes to. They are kept out of the inventory's own, so that no plan can change one.
import { byAgent } from '../agents/index.js';
import type { Lister, ListerSetting, Pair } from '../agents/listing.js';
import { projectFolderFor } from '../agents/names.js';
import type { Reading } from '../agents/reading.js';
import type { FileInfo } from '../model/files.js';
import type { OtherHosts, Profile } from '../model/inventory.js';
import { type Copy, transcriptsIn } from '../model/session.js';
import { type Known, toSession } from './sessions.js';

export class OtherHostsListing {
  private readonly listed: {
    lister: Lister;
    pairs: Pair[];
    leftovers: ReturnType<Lister['listProfile']>['leftovers'];
  }[];

  constructor(
    private readonly profiles: readonly Profile[],
    setting: Omit<ListerSetting, 'profiles'>,
  ) {
    this.listed = byAgent(profiles.filter(({ availability }) => availability === 'online')).map(([agent, own]) => {
      // Their project folders are named after another home's paths.
      const lister = agent.files.lister({ ...setting, profiles: own, projectFolders: undefined });
      const listings = own.map((profile) => ({ profile, ...lister.listProfile(profile) }));
      const pairs = listings.flatMap(({ profile, copies }) =>
        copies.map((main): Pair => ({ profile, standing: 'present', inProfile: main, inVault: undefined, main })),
      );
      return { lister, pairs, leftovers: listings.flatMap(({ leftovers }) => leftovers) };
    });
  }

  transcripts(): FileInfo[] {
    return this.listed.flatMap(({ pairs }) => pairs.flatMap(({ main }) => transcriptsIn(main)));
  }

  /** Each session is given the project folder that it would have here, which is where a `resume` puts it. */
  settle(readingOf: (copy: Copy) => Reading | undefined, known: Known): OtherHosts {
    const pairs = this.listed.flatMap(({ lister, ...found }) => lister.settle(found, readingOf).pairs);
    const sessions = pairs.map((pair) => {
      const { cwd, relocations } = readingOf(pair.main) ?? {};
      const here = known.names.inThisHome(relocations?.at(-1) ?? cwd ?? '');
      const main =
        here === undefined || pair.main.folder === '' ? pair.main : { ...pair.main, folder: projectFolderFor(here) };
      return toSession({ ...pair, main, inProfile: main }, known);
    });
    return { profiles: this.profiles, sessions };
  }
}
