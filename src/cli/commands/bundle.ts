import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { bundle } from '../../engine/commands/bundle.js';
import { UserError } from '../../model/errors.js';
import { noticeLines } from '../../report/change.js';
import { bundleLines } from '../../report/import.js';
import type { Cli } from '../cli.js';
import { exitCodeOf } from '../finish.js';
import { saveMemory } from '../limit-heap.js';

export const examples = [
  'bundle everything.tgz --all',
  'bundle plan.tgz "Release plan"',
  'bundle shop.tgz ~/code/shop',
];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<file>', 'a new file; - is standard output')
    .argument('[sessions...]', "ids, names, or projects' folders")
    .option('--all', "every session, the archive and the projects' memory")
    .option('-p, --profile <name>', "only this profile's copies")
    .action(async (typed: string, words: string[], flags: { all?: boolean; profile?: string }) => {
      const { terminal } = cli;
      const file = typed === '-' ? undefined : cli.path(typed);
      if (file === undefined && process.stdout.isTTY)
        throw new UserError('a bundle is no text: pipe it, or name a file');
      saveMemory();
      const chosen = words.map((word) => ({ word, path: cli.path(word) }));
      const context = cli.stoppable();
      const toStdout = (bytes: AsyncIterable<Uint8Array>): Promise<void> =>
        pipeline(bytes, process.stdout, { signal: context.signal });
      const bundled = await bundle(context, file ?? toStdout, { ...flags, chosen });
      const changed = { work: { actions: [], notices: bundled.notices }, execution: undefined };
      const style = file === undefined ? terminal.errorStyle : terminal.style;
      const lines = [...bundleLines(bundled, file, style), ...noticeLines(changed, style)];
      if (file === undefined) terminal.warn(lines);
      else terminal.print(lines);
      cli.exitCode = exitCodeOf(changed);
    });
}
