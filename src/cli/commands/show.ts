import { type Command, Option } from 'commander';
import { survey } from '../../engine/survey.js';
import { trashedSessions, withNames, withTitle } from '../../engine/trashed.js';
import { conversationIn } from '../../inventory/claude/transcript/conversation.js';
import { EXIT, UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import { offlineStores } from '../../model/offline.js';
import { mainCopy, newestFirst } from '../../model/session.js';
import { findNamed, requireNamed, requireProfile } from '../../planner/commands/find-session.js';
import { CONVERSATION_FORMATS, type ConversationFormat, type Heading } from '../../report/conversation.js';
import type { Cli } from '../cli.js';
import { saveMemory } from '../limit-heap.js';
import { jsonOption } from '../options.js';

interface Flags {
  profile?: string;
  format: ConversationFormat;
  tools?: boolean;
}

export const examples = ['show 3f2a9c1b', 'show "Release plan" --markdown', 'show 3f2a9c1b --tools --json'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<session>', 'an id, the start of one, or a name')
    .option('-p, --profile <name>', "this profile's copy, not the one with the most turns")
    .option('--tools', 'include tool calls and their results')
    .addOption(
      new Option('--format <format>', 'how to print it').choices(Object.keys(CONVERSATION_FORMATS)).default('text'),
    )
    .addOption(new Option('--markdown', 'print Markdown').implies({ format: 'markdown' }).conflicts('json'))
    .addOption(jsonOption().implies({ format: 'json' }))
    .action((word: string, flags: Flags) => run(word, flags, cli));
}

async function run(word: string, { profile, format, tools = false }: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  saveMemory();
  const { inventory } = await survey(cli.context(), { secrets: false });
  const wanted = profile === undefined ? undefined : requireProfile(inventory, profile).name;
  const { path, ...heading } = locate(word, wanted, inventory);
  await terminal.stream(CONVERSATION_FORMATS[format](heading, conversationIn(path, tools), terminal.style));
}

function locate(word: string, wanted: string | undefined, inventory: Inventory): Heading & { path: string } {
  const isWanted = ({ profile }: { profile: string }): boolean => profile === (wanted ?? profile);
  const [session] = findNamed(inventory.sessions.filter(isWanted), word).sort(
    (a, b) => b.turns - a.turns || newestFirst(a, b),
  );
  if (session) {
    const { id, profile, project = null, title = null, standing, unreadable } = session;
    const { path } = mainCopy(session).transcript;
    if (unreadable !== undefined) throw new UserError(`${path} cannot be read: ${unreadable}`, EXIT.failed);
    return { id, profile, project, title, source: standing === 'present' ? 'profile' : 'vault', path };
  }
  const [newest] = requireNamed(
    withNames(trashedSessions(inventory).filter(isWanted), [word]).reverse(),
    word,
    '',
    offlineStores(inventory),
  );
  const { id, profile, project, title = null, transcript } = withTitle(newest);
  return { id, profile, project, title, source: 'trash', path: transcript.path };
}
