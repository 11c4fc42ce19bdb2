// The files of a copy that a search reads.
import { isToolResult, isTranscript, isTranscriptPath } from '../../agents/names.js';
import type { Searchable } from '../../inventory/search/indexes.js';
import type { FileInfo } from '../../model/files.js';
import { isMainCopy, type SessionCopy } from '../../model/session-copy.js';
import { type Copy, mainCopy } from '../../model/session.js';

/** A copy's files, if a scan has listed them. For any other, that would mean reading its transcript. */
const listedFilesOf = (copy: SessionCopy): Copy | undefined =>
  copy.owner && isMainCopy(copy) ? mainCopy(copy.owner) : undefined;

const searchableOf = (copy: SessionCopy, file: FileInfo): Searchable => ({
  folder: copy.trashed ? 'trash' : copy.folder,
  transcript: file,
  pack: listedFilesOf(copy)?.pack,
  owner: file === copy.transcript ? undefined : copy.transcript,
});

/** Those with the conversation itself. Most sessions have one. */
export function transcriptsOf(copy: SessionCopy): Searchable[] {
  const found = [searchableOf(copy, copy.transcript)];
  const mayHaveMore = (copy.trashed?.parts?.length ?? 0) > 1;
  const files = listedFilesOf(copy) ?? (mayHaveMore ? mainCopy(copy.session()) : undefined);
  for (const item of files?.items.slice(1) ?? [])
    if (item.role === 'transcript') found.push(...item.files.map((file) => searchableOf(copy, file)));
  return found;
}

function sideFilesOf(copy: SessionCopy): FileInfo[] {
  const { items } = listedFilesOf(copy) ?? mainCopy(copy.session());
  return items.flatMap((item) => (item.role === 'side' ? item.files : [])).filter(({ kind }) => kind === 'file');
}

const isSubagents = ({ path }: FileInfo): boolean => isTranscriptPath(path) || isTranscript(path);

export function withSubagents(copy: SessionCopy): Searchable[] {
  const subagents = sideFilesOf(copy).filter(isSubagents);
  return [...transcriptsOf(copy), ...subagents.map((file) => searchableOf(copy, file))];
}

/** Subagents' transcripts, and tool results that were saved apart. */
export function toolFilesBeside(copy: SessionCopy): FileInfo[] {
  return sideFilesOf(copy).filter((file) => isSubagents(file) || isToolResult(file.path));
}
