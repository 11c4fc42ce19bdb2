import { EXIT } from '../model/errors.js';
import { type Changed, changeOutput, noticeLines, setbackLines, undoHint } from '../report/change.js';
import { resumeLines } from '../report/resume.js';
import { sections } from '../report/style.js';
import type { Cli } from './cli.js';

/** For a command that was cancelled. */
export const NO_CHANGE: Changed = { work: { actions: [], notices: [] }, execution: undefined };

export interface Ending {
  json?: boolean;
  /** The command's own report, which comes before the notices. */
  lines: readonly string[];
  resume?: string;
}

/** The end of every command that changes something by hand. */
export function finish(cli: Cli, changed: Changed, { json, lines, resume }: Ending): void {
  const { terminal } = cli;
  const { style } = terminal;
  cli.exitCode = exitCodeOf(changed);
  if (json) terminal.printJson({ ...changeOutput(changed), resume });
  else {
    const isPreview = !changed.execution && changed.work.actions.length > 0;
    terminal.print(
      sections(
        lines,
        noticeLines(changed, style),
        isPreview ? ['Dry run: nothing was changed.'] : undoHint(changed, style),
        resumeLines(resume),
      ),
    );
  }
  terminal.warn(setbackLines(changed, terminal.errorStyle));
}

/** A skipped action is an error here, since a person asked for it. In `apply` it is not. */
export function exitCodeOf({ work, execution }: Changed): number {
  const outcomes = new Set(execution?.results.map(({ outcome }) => outcome));
  if (execution?.stopped || outcomes.has('failed') || outcomes.has('interrupted')) return EXIT.failed;
  const notices = new Set(work.notices.map(({ kind }) => kind));
  const isInVain = notices.has('irreversible') && work.actions.length === 0;
  return outcomes.has('skipped') || notices.has('conflict') || isInVain ? EXIT.refused : EXIT.done;
}
