import { attempt, unlessMissing } from '../../model/errors.js';
import { linesOf, parseLine } from '../json-lines.js';
import { asTitle } from '../reading.js';
import { parseRolloutName } from './file-names.js';
import { ROLLOUT_FOLDERS } from './layout.js';

export const NAME_INDEX = 'session_index.jsonl';

/** By thread, whether a person or Codex gave the name. Undefined when the index cannot be read. */
export function threadNames(root: string): Map<string, string> | undefined {
  const names = new Map<string, string>();
  const read = (): void => {
    for (const line of linesOf(`${root}/${NAME_INDEX}`)) {
      const { id, thread_name: written } = parseLine(line) ?? {};
      if (typeof id !== 'string' || typeof written !== 'string') continue;
      // A thread's last line wins.
      const name = asTitle(written);
      if (name === undefined) names.delete(id);
      else names.set(id, name);
    }
  };
  return attempt(() => {
    unlessMissing(read);
    return names;
  });
}

const HOME_OF_ROLLOUT = new RegExp(`^(.*)/(?:${ROLLOUT_FOLDERS.join('|')})/`);

export function nameOfRollout(path: string): string | undefined {
  const [, root] = HOME_OF_ROLLOUT.exec(path) ?? [];
  return root === undefined ? undefined : threadNames(root)?.get(parseRolloutName(path)?.thread ?? '');
}
