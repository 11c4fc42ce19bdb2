import { isToolResult, isTranscriptPath } from '../inventory/claude/slots.js';
import { compilePattern } from '../inventory/claude/transcript/search.js';
import { runJobs } from '../inventory/threads/run-jobs.js';
import { sumBy } from '../model/collections.js';
import { errorMessage, UserError } from '../model/errors.js';
import type { FileInfo } from '../model/files.js';
import { mainCopy, type Session } from '../model/session.js';
import type { Progress } from '../model/stored/saved-state.js';

export interface Search {
  pattern: string;
  /** Also tool calls, tool results and subagent transcripts. */
  tools: boolean;
}

export function parsePattern(pattern: string): RegExp {
  try {
    return compilePattern(pattern);
  } catch (error) {
    throw new UserError(errorMessage(error));
  }
}

/** The first matching passage of each session that has one. */
export async function searchSessions(
  sessions: readonly Session[],
  search: Search,
  progress?: Progress,
): Promise<Map<Session, string>> {
  const filesOf = (session: Session): FileInfo[] => {
    const { transcript, items } = mainCopy(session);
    const side = search.tools ? items.flatMap((item) => (item.role === 'side' ? item.files : [])) : [];
    return [
      transcript,
      ...side.filter(({ path, kind }) => kind === 'file' && (isTranscriptPath(path) || isToolResult(path))),
    ];
  };
  const work = sessions
    .map((session) => ({ session, files: filesOf(session) }))
    .map((it) => ({ ...it, bytes: sumBy(it.files, ({ size }) => size) }))
    .sort((a, b) => b.bytes - a.bytes);
  const jobs = work.map(({ files }) => ({ ...search, paths: files.map(({ path }) => path) }));
  const passages = await runJobs(
    'search',
    jobs,
    sumBy(work, ({ bytes }) => bytes),
    (done, total) => progress?.('Searching', done, total),
  );
  return new Map(
    work.flatMap(({ session }, at) => (passages[at] === undefined ? [] : [[session, passages[at]] as const])),
  );
}
