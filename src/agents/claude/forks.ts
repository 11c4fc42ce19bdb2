// A fork need not record its parent. It is known by its first message, which the parent has under the same uuid:
// at its start, or in the middle if the conversation had been compacted.
import { groupBy, memoize } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { TextProbes } from '../../model/text-probes.js';
import { UUID } from '../../model/ids.js';
import { blocksOf, LF, parseLine } from '../json-lines.js';

/** Inside a message, the quotes would be escaped. */
const MESSAGE_ID = new RegExp(`"uuid":"(${UUID})"`, 'g');
/** Nearly every transcript has its first message within this many bytes. */
const HEAD = 8 * 1024;

/** That of a FAT disk, in milliseconds. */
const COARSEST_MTIME = 2000;

interface Start {
  id: string;
  /** NaN when it has none. */
  time: number;
}

function startOf(path: string, end?: number): Start | undefined {
  for (const block of blocksOf(path, 0, end)) {
    for (const { index } of block.toString('latin1').matchAll(MESSAGE_ID)) {
      const { uuid, timestamp } =
        parseLine(block.subarray(block.lastIndexOf(LF, index) + 1, block.indexOf(LF, index))) ?? {};
      if (typeof uuid === 'string')
        return { id: uuid, time: typeof timestamp === 'string' ? Date.parse(timestamp) : NaN };
    }
  }
  return undefined;
}

/** Those of the messages that the transcript has. */
export function messagesIn(path: string, wanted: Pick<ReadonlySet<string>, 'has'>): string[] {
  const found: string[] = [];
  attempt(() => {
    for (const block of blocksOf(path))
      for (const [, id = ''] of block.toString('latin1').matchAll(MESSAGE_ID)) if (wanted.has(id)) found.push(id);
  });
  return found;
}

export const pathOnDisk = (file: FileInfo): string => (file.plannedFrom ?? file).path;

export function forkProbe(): TextProbes['sharingMessages'] {
  const startAt = memoize((path: string) => attempt(() => startOf(path, HEAD) ?? startOf(path)));
  return (transcripts, others) => {
    if (transcripts.length === 0 || others.length === 0) return new Set();
    const byStart = groupBy(others, (file) => startAt(pathOnDisk(file))?.id);
    const forks = transcripts.flatMap((file) =>
      messagesIn(pathOnDisk(file), byStart).flatMap((id) => byStart.get(id) ?? []),
    );

    const starts = transcripts.flatMap((file) => startAt(pathOnDisk(file)) ?? []);
    const startIds = new Set(starts.map(({ id }) => id));
    const times = starts.flatMap(({ time }) => (Number.isNaN(time) ? [] : time)).sort((a, b) => a - b);
    // Only a transcript that was being written when a fork's first message came can be its parent. Few are read.
    const wasUnderWay = (file: FileInfo): boolean => {
      const from = startAt(pathOnDisk(file))?.time ?? NaN;
      return (times.find((time) => time >= from) ?? Infinity) <= file.mtimeMs + COARSEST_MTIME;
    };
    const parents = others.filter((file) => wasUnderWay(file) && messagesIn(pathOnDisk(file), startIds).length > 0);
    return new Set([...forks, ...parents]);
  };
}
