// Which project folders can hold the sessions of one project, so that a listing of it need not open the others.
import { groupBy, memoize } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { Profile, Store } from '../../model/inventory.js';
import { folderOf, isWithin, lastSegment } from '../../model/paths.js';
import type { Session } from '../../model/session.js';
import { Cache, versionOf } from '../../system/cache.js';
import { fileAt, listableNamesIn, realPathOf } from '../../system/trees.js';
import { projectFolderFor } from '../../agents/names.js';

const GROUP = 'folders';

/** A folder's version changes when a file comes or goes, and the client moves a transcript that it files anew. */
type Entry = [version: string, cwds: string[]];

export class FolderIndex {
  private readonly cache: Cache<Entry>;
  /** By the folder's path, from before it was listed. */
  private readonly versions = new Map<string, { name: string; version: string }>();
  /** Each link among the folders, and the name of the folder that its sessions are listed under. */
  private readonly links: { name: string; folder: string }[] = [];

  constructor(cacheDir: string, stores: readonly Store[]) {
    this.cache = new Cache(`${cacheDir}/${GROUP}`);
    for (const { projects } of stores) {
      for (const name of listableNamesIn(projects)) {
        const folder = attempt(() => fileAt(`${projects}/${name}`));
        if (folder?.kind === 'link') {
          const target = realPathOf(folder.path);
          this.links.push({ name, folder: folderOf(target) === projects ? lastSegment(target) : name });
        }
        // A link's version says nothing about the folder behind it.
        this.versions.set(`${projects}/${name}`, {
          name,
          version: folder && folder.kind !== 'link' ? versionOf(folder) : '',
        });
      }
    }
  }

  readonly linksTo = memoize((folder: string): string[] =>
    this.links.flatMap((link) => (link.folder === folder ? link.name : [])),
  );

  /** The names of all folders but those that are known to hold only other projects' sessions. */
  projectFoldersOf(project: string, projectOf: (cwd: string) => string): Set<string> {
    const names = new Set([projectFolderFor(project), ...this.links.map(({ folder }) => folder)]);
    const isOwn = (cwd: string): boolean =>
      isWithin(cwd.normalize('NFC'), project) || isWithin(projectOf(cwd), project);
    for (const [path, { name, version }] of this.versions) {
      const [known, cwds = []] = this.cache.get(GROUP, path) ?? [];
      if (known !== version || cwds.some(isOwn)) names.add(name);
    }
    return names;
  }

  /** The names of the folders that have a file of an id which starts like the word. Undefined if there is none. */
  foldersWith(word: string): Set<string> | undefined {
    const idStart = /^[0-9a-f]{8}(?=$|-[0-9a-f-]*$)/.exec(word)?.[0];
    if (idStart === undefined) return undefined;
    const holding = [...this.versions].filter(([path]) => listableNamesIn(path).some((it) => it.includes(idStart)));
    return holding.length > 0 ? new Set(holding.map(([, { name }]) => name)) : undefined;
  }

  /** The working directories of the sessions in all folders but the `listed` ones. */
  cwdsOutside(listed: ReadonlySet<string> | undefined): string[] {
    return [...this.versions].flatMap(([path, { name }]) =>
      listed?.has(name) === false ? (this.cache.get(GROUP, path)?.[1] ?? []) : [],
    );
  }

  /** `listed` are the names of the folders that `sessions` are all the sessions of; undefined is every folder. */
  update(sessions: readonly Session[], profiles: readonly Profile[], listed: ReadonlySet<string> | undefined): void {
    const byName = groupBy(sessions, ({ inProfile, inVault }) => (inProfile ?? inVault)?.folder);
    const isBlind = profiles.some(({ blindSpots }) => blindSpots.length > 0);
    for (const [path, { name, version }] of this.versions) {
      const held = byName.get(name) ?? [];
      const paths = new Set<string | undefined>();
      for (const { cwd, formerProjects = [], repository = cwd } of held)
        for (const path of [cwd, repository, ...formerProjects]) paths.add(path);
      const cwds = [...paths].sort();
      // In a folder with a chosen name, a session changes its project without moving.
      const isSettled =
        version !== '' &&
        !isBlind &&
        !held.some(({ inNamedFolder }) => inNamedFolder) &&
        cwds.every((cwd) => cwd !== undefined);
      const entry: Entry = isSettled ? [version, cwds] : ['unsettled', []];
      if (listed?.has(name) !== false && String(this.cache.get(GROUP, path)) !== String(entry))
        this.cache.set(GROUP, path, entry);
    }
    this.cache.save();
  }
}
