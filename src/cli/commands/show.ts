import { type Command, Option } from 'commander';
import { show, type ShowOptions } from '../../engine/commands/show.js';
import { noticeLines } from '../../report/change.js';
import { CONVERSATION_FORMATS, type ConversationFormat } from '../../report/conversation.js';
import { resumeLines, resumeThroughUs } from '../../report/resume.js';
import type { Cli } from '../cli.js';
import { saveMemory } from '../limit-heap.js';
import { copyOption, jsonOption } from '../options.js';

export const examples = [
  'show 3f2a9c1b',
  'show 3f2a9c1b --find rate limit',
  'show "Release plan" --markdown --redact',
  'show 3f2a9c1b --tools --json',
];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<session>', 'an id, the start of one, or a name')
    .option('-p, --profile <name>', "this profile's copy, not the one that leads")
    .addOption(copyOption())
    .option('--find <words...>', 'only the turns that have these words')
    .option('--tools', 'include tool calls and their results')
    .option('--redact', 'replace what looks like a credential with "…"')
    .addOption(
      new Option('--format <format>', 'how to print it').choices(Object.keys(CONVERSATION_FORMATS)).default('text'),
    )
    .addOption(new Option('--markdown', 'print Markdown').implies({ format: 'markdown' }).conflicts('json'))
    .addOption(jsonOption().implies({ format: 'json' }))
    .action(async (word: string, flags: ShowOptions & { format: ConversationFormat }) => {
      saveMemory();
      const context = cli.context();
      const { messages, notices, hasNoMatch, ...heading } = await show(context, word, flags);
      if (hasNoMatch)
        cli.terminal.warn([
          `No message has any of those words.${flags.tools ? '' : ' --tools also looks at tool calls.'}`,
        ]);
      await cli.terminal.stream(CONVERSATION_FORMATS[flags.format](heading, messages, cli.terminal.style));
      cli.terminal.warn(noticeLines({ work: { actions: [], notices }, execution: undefined }, cli.terminal.errorStyle));
      if (flags.format === 'text')
        cli.terminal.print(['', ...resumeLines(resumeThroughUs(heading.id, context.policy, flags.profile))]);
    });
}
