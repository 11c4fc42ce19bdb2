// `history.jsonl`: a line for each prompt that was typed in Codex's terminal UI.
import { errorCode, errorMessage, isMissing } from '../../../model/errors.js';
import { UUID } from '../../../model/ids.js';
import type { Profile } from '../../../model/inventory.js';
import type { HistoryLine, PromptHistory } from '../../../model/text-probes.js';
import { isWritable } from '../../../system/file-modes.js';
import { withRegularFile } from '../../../system/open-files.js';
import { rawLinesOf } from '../../../system/raw-lines.js';
import { parseLine } from '../../json-lines.js';

export const HISTORY_FILE = 'history.jsonl';
const ANY_ID = new RegExp(UUID, 'g');

/** Undefined for a line that does not parse. */
export function parseHistoryLine(bytes: Buffer): HistoryLine | undefined {
  const { session_id: id, ts } = parseLine(bytes) ?? {};
  const time = typeof ts === 'number' ? ts * 1000 : Infinity;
  return typeof id === 'string' ? { id, project: '', time, bytes: bytes.length, pastes: [] } : undefined;
}

export function historyOf({ name: profile, agent, store }: Profile): PromptHistory | [] {
  const path = `${store.root}/${HISTORY_FILE}`;
  const [lines, idsInDamage] = [[] as HistoryLine[], new Set<string>()];
  const history = { agent, profile, path, lines, idsInDamage, isLinkedElsewhere: false };
  try {
    withRegularFile(path, (fd) => {
      for (const bytes of rawLinesOf(fd)) {
        const line = parseHistoryLine(bytes);
        if (line) lines.push(line);
        else for (const [id] of bytes.toString('latin1').matchAll(ANY_ID)) idsInDamage.add(id);
      }
    });
    return { ...history, obstacle: isWritable(path) ? undefined : 'it is read-only' };
  } catch (error) {
    return isMissing(error) ? [] : { ...history, lines: [], obstacle: errorCode(error) ?? errorMessage(error) };
  }
}
