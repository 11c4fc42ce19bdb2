// An id in a message is as long as it must be to name one session, as a commit's is in git.
import { groupBy, once } from './collections.js';
import { ID_LENGTH, idStart } from './ids.js';

/** Asked only once an id is printed, since listing the trash takes time. */
let byStart: () => ReadonlyMap<string, readonly string[]> = () => new Map();

/** Says which sessions there are. Each scan does, so that no layer has to hand its ids to all that prints one. */
export function tellApartFrom(ids: () => Iterable<string>): void {
  byStart = once(() => groupBy(new Set(ids()), idStart));
}

export function shortId(id: string): string {
  const others =
    byStart()
      .get(idStart(id))
      ?.filter((other) => other !== id) ?? [];
  let { length } = idStart(id);
  while (length < ID_LENGTH && others.some((other) => other.startsWith(id.slice(0, length)))) length++;
  return id.slice(0, length);
}
