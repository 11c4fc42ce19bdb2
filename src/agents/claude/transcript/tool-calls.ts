// What Claude's tool calls did: the files that they wrote, the commands that they ran, and the plans that they proposed.
import { isRecord } from '../../../model/collections.js';
import type { Entry } from '../../../model/search.js';
import type { JsonRecord } from '../../json-lines.js';
import { blocksIn, isToolResult, resultOf, textIn } from './records.js';

/** For each tool that counts, what its call is and the key of its input that says so. */
const TOOLS = new Map<unknown, [kind: Entry['kind'], key: string]>([
  ['Edit', ['edit', 'file_path']],
  ['MultiEdit', ['edit', 'file_path']],
  ['Write', ['edit', 'file_path']],
  ['NotebookEdit', ['edit', 'notebook_path']],
  ['Bash', ['command', 'command']],
  ['PowerShell', ['command', 'command']],
]);

/** A command that ran and failed has an error as its result too, so a refusal is told by its words. */
const NOT_RUN =
  /^(?:<tool_use_error>|The user doesn't want|Permission (?:for|to) |This (?:Bash )?command (?:requires|contains)|PreToolUse:)/;

export interface Call extends Entry {
  id: string | undefined;
}

/** Some versions keep a subagent's messages in `progress` records of its parent. */
function ownBlocksIn(record: JsonRecord): JsonRecord[] {
  const { type, data } = record;
  return blocksIn(type === 'progress' && isRecord(data) && isRecord(data.message) ? data.message : record);
}

export function callsIn(record: JsonRecord): Call[] {
  return ownBlocksIn(record).flatMap(({ type, name, input, id }) => {
    const [kind, key = ''] = (type === 'tool_use' && TOOLS.get(name)) || [];
    const text = isRecord(input) ? textIn(input, key) : undefined;
    return kind && text !== undefined ? { kind, text, id: typeof id === 'string' ? id : undefined } : [];
  });
}

/** The calls whose result is an error, and whether each was stopped before it ran. */
export function failuresIn(record: JsonRecord): { id: string | undefined; wasRefused: boolean }[] {
  return ownBlocksIn(record)
    .filter((block) => isToolResult(block) && block.is_error === true)
    .map((block) => ({ id: textIn(block, 'tool_use_id'), wasRefused: NOT_RUN.test(resultOf(block)[0] ?? '') }));
}

export function proposesPlan(record: JsonRecord): boolean {
  return blocksIn(record).some(({ name }) => name === 'ExitPlanMode');
}

/** As it was proposed, or in the result as it was approved: the person can edit it in between. */
export function planIn(record: JsonRecord): string | undefined {
  if (record.isSidechain === true) return undefined;
  const holder = blocksIn(record).find(({ name }) => name === 'ExitPlanMode')?.input ?? record.toolUseResult;
  return isRecord(holder) ? textIn(holder, 'plan') : undefined;
}
