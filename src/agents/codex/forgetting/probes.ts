// What a plan may ask about the words that Codex keeps outside its rollouts.
import { once, uniqueBy } from '../../../model/collections.js';
import { errorMessage, unlessMissing } from '../../../model/errors.js';
import type { Profile } from '../../../model/inventory.js';
import type { Places } from '../../../model/places.js';
import type { ThreadRecords } from '../../../model/text-probes.js';
import { linesOf, parseLine } from '../../json-lines.js';
import type { Extras } from '../../listing.js';
import { NAME_INDEX, threadNames } from '../thread-names.js';
import { historyOf } from './history.js';
import { DATABASE, familiesBy, rowsOf } from './rows.js';

export function textsOf(profiles: readonly Profile[], places: Places): Extras['texts'] {
  const online = uniqueBy(
    profiles.filter(({ availability }) => availability === 'online'),
    ({ store }) => store.root,
  );
  const names = once(() => online.map(({ store }) => threadNames(store.root)));
  return {
    nameOf: (id) => names().flatMap((byId) => byId?.get(id) ?? [])[0],
    histories: once(() => online.flatMap(historyOf)),
    threadRecords: once(() =>
      online.flatMap((profile) => [
        recordsIn(profile, NAME_INDEX, (path) => ({
          ids: new Set(unlessMissing(() => Array.from(linesOf(path), (line) => String(parseLine(line)?.id)))),
          familyOf: (id) => [id],
        })),
        recordsIn(profile, DATABASE, () => {
          const { paths, edges } = rowsOf(profile.store.root, places);
          return { ids: new Set(paths.keys()), familyOf: familiesBy(edges) };
        }),
      ]),
    ),
  };
}

function recordsIn(
  { agent, name: profile, store }: Profile,
  name: string,
  read: (path: string) => Pick<ThreadRecords, 'ids' | 'familyOf'>,
): ThreadRecords {
  const path = `${store.root}/${name}`;
  try {
    return { agent, profile, path, ...read(path) };
  } catch (error) {
    return { agent, profile, path, ids: new Set(), familyOf: (id) => [id], problem: errorMessage(error) };
  }
}
