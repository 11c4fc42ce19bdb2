// The Markdown files that export rules write.
import type { Comparison } from './files.js';

/** What a file's front matter says about the session as it was when it was exported. */
export interface ExportedState {
  profile: string;
  updated: string;
  turns: number;
  transcriptBytes: number;
}

/** A Markdown file with a session's id in its name. An edit may have taken any of its front matter. */
export interface ExportFile extends Partial<ExportedState> {
  path: string;
}

/** A file that is as sessionctl wrote it. */
export interface UneditedExport {
  /** The SHA-256 of the file. */
  digest: string;
  /** How the session's conversation stands to the file's. */
  relation: Comparison['relation'];
}

/** `number` tells apart the files of one session and day. */
export function exportName(day: string, id: string, number: number): string {
  return `${day}-${id}${number > 1 ? `.${number}` : ''}.md`;
}

/** False for a file that its owner has renamed or duplicated. */
export function hasExportName({ path }: ExportFile): boolean {
  return /\/\d{4}-\d\d-\d\d-[0-9a-f-]{36}(?:\.\d+)?\.md$/.test(path);
}
