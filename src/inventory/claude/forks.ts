// A fork records no parent. It is known by its first message, which has the same uuid in both transcripts.
import { groupBy, memoize } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import type { TextProbes } from '../../model/text-probes.js';
import { UUID } from './names.js';
import { blocksOf } from './transcript/lines.js';

/** Inside a message, the quotes would be escaped. */
const MESSAGE_ID = new RegExp(`"uuid":"(${UUID})"`, 'g');
/** Nearly every transcript has its first message within this many bytes. */
const HEAD = 8 * 1024;

function* messageIdsIn(path: string, end?: number): Generator<string> {
  for (const block of blocksOf(path, 0, end)) {
    for (const [, id = ''] of block.toString('latin1').matchAll(MESSAGE_ID)) yield id;
  }
}

function firstMessageId(path: string, end?: number): string | undefined {
  // A copy, since a match would keep its whole block in memory.
  for (const id of messageIdsIn(path, end)) return Buffer.from(id).toString();
  return undefined;
}

const pathOnDisk = (file: FileInfo): string => (file.plannedFrom ?? file).path;

export function forkProbe(): TextProbes['sharingMessages'] {
  const firstOf = memoize((path: string) => attempt(() => firstMessageId(path, HEAD) ?? firstMessageId(path)));
  return (transcripts, others) => {
    const found = new Set<FileInfo>();
    if (transcripts.length === 0 || others.length === 0) return found;
    const byFirst = groupBy(others, (file) => firstOf(pathOnDisk(file)));
    for (const transcript of transcripts) {
      attempt(() => {
        for (const id of messageIdsIn(pathOnDisk(transcript)))
          for (const file of byFirst.get(id) ?? []) found.add(file);
      });
    }
    return found;
  };
}
