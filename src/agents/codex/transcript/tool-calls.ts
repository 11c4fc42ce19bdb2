// What Codex's tools did.
import { isRecord } from '../../../model/collections.js';
import { attempt } from '../../../model/errors.js';
import type { JsonRecord } from '../../json-lines.js';
import { recordIn, type RolloutRecord, textIn, textOf } from './records.js';

export const isCall = (kind = ''): boolean => /^item:\w+_call$/.test(kind);
export const isResult = (kind = ''): boolean => /^item:\w+_output$/.test(kind);

const SHELL_TOOLS: readonly unknown[] = ['exec_command', 'shell', 'shell_command', 'container.exec'];
/** The tool `exec` takes JavaScript, which calls the other tools. */
const COMMAND_IN_CODE = /\bcmd"?\s*:\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`((?:[^`\\]|\\[^])*)`)/g;
const SHELL_LINE = /^<user_shell_command>\s*<command>\n?([^]*?)\n?<\/command>/;
const PATCHED = /^(?:Exit code: 0\n.*\nOutput:\n)?Success\. Updated the following files:\n((?:[AMD] .+\n?)+)/;

const jsonIn = (text: string): unknown => attempt((): unknown => JSON.parse(text));

/** A call's arguments, or its input if that is plain text. */
export function inputOf(call: JsonRecord): unknown {
  const { arguments: written, input, action } = call;
  return typeof written === 'string' ? (jsonIn(written) ?? written) : (written ?? input ?? action);
}

/** Some versions wrap a result in JSON, with its exit code. */
export function outputOf({ output }: JsonRecord): string {
  const text = textOf(output);
  const wrapped = text.startsWith('{"output":') ? jsonIn(text) : undefined;
  return (isRecord(wrapped) ? textIn(wrapped, 'output') : undefined) ?? text;
}

/** What the user ran with `!`. */
export function shellLineIn({ kind, body }: RolloutRecord): string | undefined {
  return kind === 'item:message' && body.role === 'user' ? SHELL_LINE.exec(textOf(body.content))?.[1] : undefined;
}

export function commandsIn({ kind, body }: RolloutRecord): string[] {
  if (kind === 'item:custom_tool_call' && body.name === 'exec') {
    return [...textOf(body.input).matchAll(COMMAND_IN_CODE)].map(([, double, single, template]) => {
      const text = double ?? single ?? template ?? '';
      return double === undefined ? text : textOf(jsonIn(`"${text}"`)) || text;
    });
  }
  const input =
    kind === 'item:local_shell_call' || (isCall(kind) && SHELL_TOOLS.includes(body.name)) ? inputOf(body) : {};
  const command = isRecord(input) ? (input.cmd ?? input.command) : undefined;
  if (!Array.isArray(command)) return typeof command === 'string' ? [command] : [];
  return [command.length === 3 && /^-l?c$/.test(String(command[1])) ? String(command[2]) : command.join(' ')];
}

/** The files that a patch wrote to, by its event or its result. One that failed has none. */
export function editsIn({ kind, body }: RolloutRecord): string[] {
  if (isResult(kind)) return PATCHED.exec(outputOf(body))?.[1]?.match(/(?<=^. ).+/gm) ?? [];
  const isApplied =
    kind === 'event:FileChange'
      ? body.status === 'completed'
      : kind === 'event:patch_apply_end' && body.success === true;
  return Object.entries(isApplied ? recordIn(body, 'changes') : {}).flatMap(([path, change]) => [
    path,
    ...(isRecord(change) && typeof change.move_path === 'string' ? [change.move_path] : []),
  ]);
}
