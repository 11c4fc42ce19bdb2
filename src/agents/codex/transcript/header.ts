// The first line of a rollout.
import type { Origin } from '../../../model/session.js';
import type { JsonRecord } from '../../json-lines.js';
import { type Line, linesIn, recordIn, textIn } from './records.js';

/** The first line has Codex's instructions, which take up to 43 KB. */
export const FIRST_CHUNK = 48 * 1024;
const KNOWN_MODES: readonly unknown[] = [undefined, 'legacy', 'paginated'];

export interface Header {
  id: string;
  startedAt: number | undefined;
  cwd: string | undefined;
  branch: string | undefined;
  origin: Origin | undefined;
  isSubagent: boolean;
  /** A subagent's. Not all name theirs. */
  parent: string | undefined;
  /** The rollout whose first `bytes` are this one's earlier history. */
  base: { rollout: string; bytes: number } | undefined;
}

/** Throws if the file cannot be read, or is in a format that is not known. */
export function headerOf(path: string): Header {
  for (const line of linesIn(path, Infinity, 0, FIRST_CHUNK)) return headerIn(line);
  return headerIn(undefined);
}

/** Also of a rollout that is damaged further on, or is in a format that is not known. */
export function baseOf(path: string): string | undefined {
  for (const { record } of linesIn(path, Infinity, 0, FIRST_CHUNK))
    return textIn(recordIn(record?.body ?? {}, 'history_base'), 'thread_id');
  return undefined;
}

export function headerIn(line: Line | undefined): Header {
  const body = line?.kind === 'session_meta' ? line.record?.body : undefined;
  const id = body && textIn(body, 'id');
  if (!body || id === undefined) throw new Error('its first line is not that of a Codex thread');
  if (!KNOWN_MODES.includes(body.history_mode ?? undefined)) throw new Error('it is in a format that is not known');
  const [source, base] = [recordIn(body, 'source'), recordIn(body, 'history_base')];
  const rollout = textIn(base, 'thread_id');
  if (body.history_base && rollout === undefined) throw new Error('it names its base in a way that is not known');
  const isSubagent = 'subagent' in source;
  const spawn = recordIn(recordIn(source, 'subagent'), 'thread_spawn');
  return {
    id,
    startedAt: timeOf(textIn(body, 'timestamp')),
    cwd: textIn(body, 'cwd'),
    branch: branchIn(body),
    origin: originOf(body),
    isSubagent,
    parent: isSubagent ? (textIn(body, 'parent_thread_id') ?? textIn(spawn, 'parent_thread_id')) : undefined,
    base: rollout === undefined ? undefined : { rollout, bytes: Number(base.end_byte_offset ?? Infinity) },
  };
}

export const branchIn = (meta: JsonRecord): string | undefined => textIn(recordIn(meta, 'git'), 'branch');

export const timeOf = (time: string | undefined): number | undefined => Date.parse(time ?? '') || undefined;

/** Every client of the app server has the source `vscode`, so only its own name tells what it is. */
function originOf(meta: JsonRecord): Origin | undefined {
  const originator = textIn(meta, 'originator') ?? '';
  if (meta.source === 'exec') return 'headless';
  if (meta.source === 'cli' || originator === 'codex-tui') return 'cli';
  if (meta.source !== 'vscode') return undefined;
  if (/desktop/i.test(originator)) return 'desktop';
  return /vscode|jetbrains|xcode/i.test(originator) ? 'ide' : undefined;
}
