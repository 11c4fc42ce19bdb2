// `/rewind` only appends: the next prompt has the same parent as the one that was taken back.
import { linesOf, parseLine } from '../../json-lines.js';
import { headOf } from './line-kinds.js';
import { blocksIn, isToolResult, textIn } from './records.js';

/** Whether a rewind has left a line behind. Lines count from 0, as `linesOf` yields them. */
export function abandonedLinesIn(path: string): (line: number) => boolean {
  const ranges: [from: number, to: number][] = [];
  const lastChildOf = new Map<string | undefined, number>();
  const seen = new Set<string>();
  let position = -1;
  let isChained = false;
  for (const line of linesOf(path)) {
    position++;
    isChained ||= line.toString('latin1', 0, CHILD.length) === CHILD;
    const record = headOf(line, 0, line.length) === 'unknown' ? parseLine(line) : undefined;
    if (record?.type !== 'user' || record.isSidechain === true || blocksIn(record).some(isToolResult)) continue;
    const [uuid, parent] = [textIn(record, 'uuid'), textIn(record, 'parentUuid')];
    if (uuid === undefined || seen.has(uuid)) continue;
    seen.add(uuid);
    const sibling = lastChildOf.get(parent);
    // Where no record names a parent, two prompts without one are no siblings.
    if (sibling !== undefined && (isChained || parent !== undefined)) ranges.push([sibling, position]);
    lastChildOf.set(parent, position);
  }
  return (line) => ranges.some(([from, to]) => line >= from && line < to);
}

const CHILD = '{"parentUuid":"';
