// Writes a session's conversation as Markdown. A file is replaced only if nobody has edited it and the new one has all of it.
import { sumBy } from '../model/collections.js';
import { type ExportedState, type ExportFile, exportName, hasExportName } from '../model/exports.js';
import type { FileInfo } from '../model/files.js';
import type { ExportFolder, Exports } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import { mainCopy, type Session, transcriptsIn } from '../model/session.js';
import { hasStub } from '../model/session-files.js';
import type { Step } from '../model/step.js';
import { formatDay } from '../model/units.js';
import { markdownText } from '../model/wording/markdown.js';
import { toJson } from '../model/wording/safe-text.js';
import { exportFolderGuards } from './folder-markers.js';
import { actionOn, type Labels } from './new-action.js';

export interface ExportTarget {
  folder: ExportFolder;
  exports: Exports;
  /** Paths that other copies of the session rely on, or are about to write. */
  taken: Set<string>;
}

/**
 * The session's transcript, and then its stub's. Exports run first, so a copy that this run makes is read at its
 * source.
 */
export function transcriptsOf(session: Session): FileInfo[] {
  const stub = hasStub(session) ? session.inProfile?.transcript : undefined;
  return [...transcriptsIn(mainCopy(session)), ...(stub ? [stub] : [])].map((file) => file.plannedFrom ?? file);
}

function stateOf(session: Session): ExportedState {
  return {
    profile: session.profile,
    updated: new Date(session.lastActive).toISOString(),
    turns: session.turns,
    transcriptBytes: sumBy(transcriptsOf(session), ({ size }) => size),
  };
}

/** The file that has the session's conversation already. Usually its front matter says so, and nothing else is read. */
export function currentExport(session: Session, folder: ExportFolder, exports: Exports): ExportFile | undefined {
  const { profile, updated, turns, transcriptBytes } = stateOf(session);
  const files = folder.filesOf(session.id);
  const hasAll = (file: ExportFile): boolean => {
    const relation = exports.compare(file, transcriptsOf(session))?.relation;
    // Opening a session adds records but no message, which is no reason for a second file beside an edited one.
    if (relation === undefined) return file.updated === updated && file.turns === turns;
    // With the same messages, the profile's own export is still written again, since the session may have a new name.
    return relation === 'behind' || (relation === 'same' && !(file.profile === profile && hasExportName(file)));
  };
  return (
    files.find((file) => file.updated === updated && file.transcriptBytes === transcriptBytes) ?? files.find(hasAll)
  );
}

/** For a session without a current export. Adds its path to `taken`. */
export function exportAction(session: Session, labels: Labels, target: ExportTarget): Draft {
  const { folder, exports, taken } = target;
  const transcripts = transcriptsOf(session);
  const [outgrown] = folder
    .filesOf(session.id)
    .filter((file) => hasExportName(file) && !taken.has(file.path))
    .flatMap((file) => {
      const { relation, digest } = exports.compare(file, transcripts) ?? {};
      return relation === 'ahead' || relation === 'same' ? { path: file.path, digest } : [];
    });
  const path = outgrown?.path ?? freePath(session, target);
  taken.add(path);
  const text = headingOf(session);
  // If the transcript cannot be read, the step fails and says why, and a removal that needs it is skipped.
  const { bytes = 0, digest = '' } = exports.measure(text, transcripts) ?? {};
  const conversationOf = transcripts.map((file) => file.path);
  const steps: Step[] = [
    ...(outgrown ? [{ op: 'erase', ...outgrown } as const] : []),
    { op: 'write', path, text, confidential: true, conversationOf, digest },
  ];
  const [guards, awaits] = [exportFolderGuards(folder), [folder.marker.path, folder.marker.recordPath]];
  return actionOn(session, { type: 'export', ...labels, bytes, effect: 'copied', steps, guards, awaits });
}

function freePath({ id, lastActive }: Session, { folder, taken }: ExportTarget): string {
  // Ends because only so many names are in use.
  for (let number = 1; ; number++) {
    const path = `${folder.path}/${exportName(formatDay(lastActive), id, number)}`;
    if (!taken.has(path) && folder.filesOf(id).every((file) => file.path !== path)) return path;
  }
}

function headingOf(session: Session): string {
  const { id, title, project, branch } = session;
  const fields = Object.entries<string | number | undefined>({ id, ...stateOf(session), title, project, branch });
  const lines = fields.flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${yamlValue(value)}`));
  return ['---', ...lines, '---', '', `# ${markdownText(title ?? id)}`, ''].join('\n');
}

/** JSON is YAML. A viewer that knows no front matter shows it as Markdown, so what could start markup is escaped too. */
function yamlValue(value: string | number): string {
  return toJson(value).replace(
    /[<[`\uFEFF\uFFFE\uFFFF]/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
