// What the lines of `history.jsonl` say about their prompts, without the prompts.
import { statSync } from 'node:fs';
import { isRecord, memoize, uniqueBy } from '../../../model/collections.js';
import { attempt, errorCode, errorMessage, isMissing } from '../../../model/errors.js';
import type { Profile } from '../../../model/inventory.js';
import { folderOf } from '../../../model/paths.js';
import type { HistoryLine, PromptHistory } from '../../../model/text-probes.js';
import { isWritable } from '../../../system/file-modes.js';
import { identityOf } from '../../../system/inodes.js';
import { withRegularFile } from '../../../system/open-files.js';
import { rawLinesOf } from '../../../system/raw-lines.js';
import { realPathOf } from '../../../system/trees.js';
import { UUID } from '../../../model/ids.js';
import { HISTORY_FILE } from '../slots.js';
import { parseLine } from '../../json-lines.js';

const PASTES = 'paste-cache';
const ANY_ID = new RegExp(UUID, 'g');

/** The folder that a client makes while it appends to the file at `path`. */
export const lockOf = (path: string): string => `${path}.lock`;

/** Undefined for a line that does not parse. Its `pastes` are hashes. */
export function parseHistoryLine(bytes: Buffer): HistoryLine | undefined {
  const record = parseLine(bytes);
  if (!record) return undefined;
  const { sessionId, project, timestamp, pastedContents } = record;
  return {
    id: typeof sessionId === 'string' ? sessionId : undefined,
    project: typeof project === 'string' ? project : '',
    time: typeof timestamp === 'number' ? timestamp : Infinity,
    bytes: bytes.length,
    pastes: Object.values(isRecord(pastedContents) ? pastedContents : {}).flatMap((paste) => {
      const hash = isRecord(paste) ? paste.contentHash : undefined;
      return typeof hash === 'string' && /^[0-9a-f]+$/.test(hash) ? hash : [];
    }),
  };
}

export function historiesOf(profiles: readonly Profile[]): PromptHistory[] {
  const online = uniqueBy(
    profiles.filter(({ availability }) => availability === 'online'),
    ({ store }) => store.root,
  );
  const realPaths = new Set(online.map(({ store }) => realPathOf(`${store.root}/${HISTORY_FILE}`)));
  const files = [...realPaths].map((path) => attempt(() => identityOf(path)));
  return online.flatMap((profile) => {
    const path = `${profile.store.root}/${HISTORY_FILE}`;
    const unread = { profile: profile.name, path, lines: [], idsInDamage: new Set<string>(), isLinkedElsewhere: false };
    try {
      const [file, { nlink }] = [identityOf(path), statSync(path)];
      const isReplaceable = isWritable(profile.store.root) && isWritable(folderOf(realPathOf(path)));
      return {
        ...unread,
        ...readLines(path, realPathOf(`${profile.store.root}/${PASTES}`)),
        obstacle: isReplaceable ? undefined : 'its folder is read-only',
        isLinkedElsewhere: nlink > files.filter((other) => other === file).length,
      };
    } catch (error) {
      return isMissing(error) ? [] : { ...unread, obstacle: errorCode(error) ?? errorMessage(error) };
    }
  });
}

function readLines(path: string, pasteFolder: string): Pick<PromptHistory, 'lines' | 'idsInDamage'> {
  const lines: HistoryLine[] = [];
  const idsInDamage = new Set<string>();
  // Thousands of lines repeat one project, and each parse makes a string of its own.
  const shared = memoize((text: string) => text);
  withRegularFile(path, (fd) => {
    for (const bytes of rawLinesOf(fd)) {
      const line = parseHistoryLine(bytes);
      const pastes = line?.pastes.map((hash) => `${pasteFolder}/${hash}.txt`) ?? [];
      if (line) lines.push({ ...line, project: shared(line.project), pastes });
      else for (const [id] of bytes.toString('latin1').matchAll(ANY_ID)) idsInDamage.add(id);
    }
  });
  return { lines, idsInDamage };
}
