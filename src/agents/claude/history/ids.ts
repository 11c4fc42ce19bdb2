// `history.jsonl`: a line for each prompt that was typed in a profile, whichever session it went to.
import { attempt } from '../../../model/errors.js';
import { UUID } from '../../../model/ids.js';
import { HISTORY_FILE } from '../slots.js';
import { blocksOf } from '../../json-lines.js';

/** Inside a prompt, the quotes would be escaped. */
const SESSION_ID = new RegExp(`"sessionId":"(${UUID})"`, 'g');

export function idsInHistory(profileRoot: string): Set<string> {
  const ids = new Set<string>();
  attempt(() => {
    for (const block of blocksOf(`${profileRoot}/${HISTORY_FILE}`))
      for (const [, id = ''] of block.toString('latin1').matchAll(SESSION_ID)) ids.add(id);
  });
  return ids;
}
