// The folders that export rules write to, and the Markdown files in them.
import type { Comparison, FileInfo } from './files.js';
import type { Marker } from './inventory.js';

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

export interface ExportFolder {
  /** With symbolic links resolved. */
  path: string;
  /** A folder that is yet to be made is online too. */
  online: boolean;
  offlineSince: number | undefined;
  exists: boolean;
  /** A file has the folder's name. */
  isFile: boolean;
  writable: boolean;
  /** Whether it is on another disk than the home. */
  mayBeAway: boolean;
  marker: Marker;
  /** The folder around it whose files the client or sessionctl removes. */
  unsafeWithin: string | undefined;
  filesOf(id: string): readonly ExportFile[];
}

export interface Exports {
  /** `to` is as a rule has it. Two paths to one folder give the same object. */
  folderAt(to: string): ExportFolder;
  /** The folders of today's rules, and those that an earlier run wrote to. */
  everyFolder(): ExportFolder[];
  /** Undefined when the file was edited, or one side cannot be read. */
  compare(file: ExportFile, transcripts: readonly FileInfo[]): UneditedExport | undefined;
  /** The file that would be written. Undefined when a transcript cannot be read. */
  measure(heading: string, transcripts: readonly FileInfo[]): { bytes: number; digest: string } | undefined;
}

/** `number` tells apart the files of one session and day. */
export function exportName(day: string, id: string, number: number): string {
  return `${day}-${id}${number > 1 ? `.${number}` : ''}.md`;
}

/** False for a file that its owner has renamed or duplicated. */
export function hasExportName({ path }: ExportFile): boolean {
  return /\/\d{4}-\d\d-\d\d-[0-9a-f-]{36}(?:\.\d+)?\.md$/.test(path);
}
