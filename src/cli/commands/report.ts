import { statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { writeOutputFile } from '../../engine/reporting/output-file.js';
import { packagedText } from '../../engine/shipped-files.js';
import { spaceReport } from '../../engine/commands/report.js';
import { UserError } from '../../model/errors.js';
import { spaceLines } from '../../report/space.js';
import { showPath } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { tuneForPlanning } from '../limit-heap.js';
import { jsonOption, parseLimit } from '../options.js';

interface Flags {
  html?: string;
  titles?: boolean;
  limit: number;
  json?: boolean;
}

export const examples = ['report', 'report --html', 'report --html ~/sessions.html --titles'];

export function define(command: Command, cli: Cli): void {
  command
    .addOption(
      new Option('--html [file]', 'write a page with charts, every session and what the next run does')
        .preset('sessionctl-report.html')
        .conflicts(['json', 'limit']),
    )
    .option('--titles', "put the sessions' titles in the page")
    .addOption(
      new Option('--limit <number>', 'how many projects to list; 0 for all')
        .argParser(parseLimit)
        .default(10)
        .conflicts('json'),
    )
    .addOption(jsonOption())
    .action(async ({ html, titles = false, limit, json }: Flags) => {
      tuneForPlanning();
      if (html !== undefined) return writePage(html, titles, cli);
      if (titles) throw new UserError('--titles needs --html');
      cli.terminal.show({ json }, await spaceReport(cli.context()), (report, style) =>
        spaceLines(report, limit, style),
      );
    });
}

async function writePage(typed: string, titles: boolean, cli: Cli): Promise<void> {
  const file = cli.path(typed);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`--html needs the path of a file, and ${file} is a folder`);
  const [{ overview }, { reportPage }] = await Promise.all([
    import('../../engine/commands/report-html.js'),
    import('../../report/page.js'),
  ]);
  const assets = { script: packagedText('dist/page/report.js'), styles: packagedText('dist/page/report.css') };
  const style = cli.terminal.errorStyle;
  const page = reportPage(await overview(cli.context(), { titles }), assets, {
    home: style.home,
    launcher: cli.places.launcher,
  });
  if (typed === '-') {
    cli.terminal.print([page.trimEnd()]);
    return;
  }
  writeOutputFile(file, page);
  cli.terminal.warn([`Wrote ${showPath(file, style)}, ${titles ? 'with' : 'without'} the sessions' titles.`]);
}
