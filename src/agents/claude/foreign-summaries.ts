// Older clients wrote a session's generated title at the start of another transcript of its project.
import { groupBy } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { UUID } from '../../model/ids.js';
import { blocksOf } from '../json-lines.js';
import { messagesIn, pathOnDisk } from './forks.js';

const SUMMARY = new RegExp(`^\\{"type":"summary",.*"leafUuid":"(${UUID})"`, 'gm');
const HEAD = 64 * 1024;

function leavesIn(file: FileInfo): string[] {
  const leaves: string[] = [];
  attempt(() => {
    for (const block of blocksOf(pathOnDisk(file), 0, HEAD))
      for (const [, leaf = ''] of block.toString('latin1').matchAll(SUMMARY)) leaves.push(leaf);
  });
  return leaves;
}

/** Those of `others` that sum up a message of one of the `transcripts`. */
export function summingUp(transcripts: readonly FileInfo[], others: readonly FileInfo[]): FileInfo[] {
  const byLeaf = groupBy(
    others.flatMap((file) => leavesIn(file).map((leaf) => ({ leaf, file }))),
    ({ leaf }) => leaf,
  );
  const summedUp = byLeaf.size === 0 ? [] : transcripts.flatMap((file) => messagesIn(pathOnDisk(file), byLeaf));
  return summedUp.flatMap((leaf) => byLeaf.get(leaf) ?? []).map(({ file }) => file);
}
