// Looks at an export folder only when it is asked about, and opens only the files of the sessions that are.
import { byAgent } from '../../agents/index.js';
import { groupBy, memoize, once, unique } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { ExportFile } from '../../model/exports.js';
import type { FileInfo } from '../../model/files.js';
import type { ExportFolder, Exports, Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import { exportRulesOf, type Policy } from '../../model/policy.js';
import { isWritable } from '../../system/file-modes.js';
import { deviceOf, listableNamesIn, realPathOf } from '../../system/trees.js';
import { UUID } from '../../model/ids.js';
import { presenceOf, type Surroundings } from '../markers.js';
import { compareWithExport, readExportedState, renderExport } from './markdown-file.js';

interface Setting extends Surroundings, Pick<Inventory, 'profiles' | 'vault'> {
  places: Places;
}

const ID_IN_NAME = new RegExp(`(${UUID}).*\\.md$`);

const pathsOf = (transcripts: readonly FileInfo[]): string[] => transcripts.map(({ path }) => path);

export function openExports(policy: Policy, setting: Setting): Exports {
  const { directories, saved } = setting;
  const byPlace = new Map<string, ExportFolder>();
  const folderAt = memoize((to: string): ExportFolder => {
    const place = directories.resolveProject(to);
    const folder = byPlace.get(place) ?? openFolder(to, setting);
    byPlace.set(place, folder);
    return folder;
  });
  // A forecast plans many times over, and each answer costs a reading of the transcripts.
  const measure = memoize((question: string) =>
    attempt(() => renderExport(...(JSON.parse(question) as [string, string[]]))),
  );
  const compare = memoize((question: string) =>
    attempt(() => compareWithExport(...(JSON.parse(question) as [string, string[]]))),
  );
  return {
    folderAt,
    everyFolder: () =>
      unique(
        [
          ...exportRulesOf(policy).map(({ to }) => to),
          ...saved.exportFolders().filter((it) => !isSurelyMissing(it, setting)),
        ].map(folderAt),
      ),
    measure: (heading, transcripts) => measure(JSON.stringify([heading, pathsOf(transcripts)])),
    compare: ({ path }, transcripts) => compare(JSON.stringify([path, pathsOf(transcripts)])),
  };
}

function openFolder(to: string, setting: Setting): ExportFolder {
  const { directories, places } = setting;
  const { online: isThere, exists, marker } = presenceOf(to, false, setting);
  // A missing folder is made only on first use.
  const online = isThere || (!marker.recorded && isSurelyMissing(to, setting));
  const path = online ? realPathOf(to) : directories.resolveProject(to);
  const namesById = once(() => groupBy(online ? listableNamesIn(path) : [], (name) => ID_IN_NAME.exec(name)?.[1]));
  const fileNamed = (name: string): ExportFile => ({
    path: `${path}/${name}`,
    ...attempt(() => readExportedState(`${path}/${name}`)),
  });
  return {
    path,
    online,
    offlineSince: online ? undefined : setting.saved.observations.offlineSince[path],
    exists,
    isFile: !exists && marker.denial === undefined && directories.examine(to).state === 'present',
    writable: online && isWritable(path),
    mayBeAway: !online || deviceOf(path) !== deviceOf(places.home),
    marker,
    unsafeWithin: unsafeFolderAround(path, setting),
    filesOf: memoize((id: string) => namesById().get(id)?.map(fileNamed) ?? []),
  };
}

/** False where the folder may be on an absent disk, as when its parent is empty. */
function isSurelyMissing(folder: string, { directories }: Setting): boolean {
  const { state, emptiedAt } = directories.examine(folder);
  return state === 'deleted' && emptiedAt === undefined;
}

function unsafeFolderAround(path: string, { places, profiles, vault }: Setting): string | undefined {
  const { dataDir, stateDir, cacheDir } = places;
  const unsafe = [
    ...[`${dataDir}/trash`, stateDir, cacheDir].map(realPathOf),
    vault.root,
    ...byAgent(profiles).flatMap(([{ files }, own]) =>
      files.cleanedFolders(
        own.map(({ store }) => store),
        places,
      ),
    ),
  ];
  // A profile's own folder has that profile's marker.
  return profiles.some(({ store }) => store.root === path) ? path : unsafe.find((folder) => isWithin(path, folder));
}
