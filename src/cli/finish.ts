import { EXIT } from '../model/errors.js';
import { type Changed, changeOutput, noticeLines, setbackLines, undoHint } from '../report/change.js';
import { sections } from '../report/style.js';
import type { Cli } from './cli.js';

/** What a person asked for and did not get is an error, unlike in `apply`. */
function exitCodeOf({ work, execution }: Changed): number {
  const outcomes = new Set(execution?.results.map(({ outcome }) => outcome));
  if (execution?.stopped || outcomes.has('failed') || outcomes.has('interrupted')) return EXIT.failed;
  return outcomes.has('skipped') || work.notices.some(({ kind }) => kind === 'conflict') ? EXIT.refused : EXIT.done;
}

export interface Ending {
  json?: boolean;
  /** What the command has to say for itself. */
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
    const last = changed.execution
      ? undoHint(changed, style)
      : changed.work.actions.length > 0
        ? ['Dry run: nothing was changed.']
        : [];
    terminal.print(
      sections(
        lines,
        noticeLines(changed, style),
        resume === undefined ? [] : ['Resume it with:', `  ${resume}`],
        last,
      ),
    );
  }
  terminal.warn(setbackLines(changed, terminal.errorStyle));
}
