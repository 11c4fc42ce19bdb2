import { readerOf } from '../../agents/index.js';
import { maskCredentials, maskMessages } from '../../inventory/secrets/mask.js';
import { EXIT, UserError } from '../../model/errors.js';
import type { Message, ShowOutput } from '../../model/outputs/show.js';
import { mainCopy } from '../../model/session.js';
import { offlineStores } from '../../model/wording/offline.js';
import { findNamed, requireNamed } from '../../planner/commands/find-session.js';
import { trashedSessions } from '../../planner/commands/trashed-sessions.js';
import { leadingCopy, profileFilter } from '../choosing/choose-copy.js';
import type { Context } from '../context.js';
import { survey, WITHOUT_RULES } from '../survey.js';
import { withNames, withTitle } from '../choosing/trashed-titles.js';

export type ShowOptions = { profile?: string; tools?: boolean; redact?: boolean };

type Conversation = Omit<ShowOutput, 'messages'> & { messages: Iterable<Message> };

/** The conversation of the leading copy, or else of the last one that went to the trash. It is read as it is iterated. */
export async function show(context: Context, word: string, options: ShowOptions = {}): Promise<Conversation> {
  const found = await findConversation(context, word, options);
  if (!options.redact) return found;
  return { ...found, title: found.title && maskCredentials(found.title), messages: maskMessages(found.messages) };
}

async function findConversation(
  context: Context,
  word: string,
  { profile: wanted, tools = false }: ShowOptions,
): Promise<Conversation> {
  const { inventory, backups } = await survey(context, WITHOUT_RULES);
  const isWanted = profileFilter(inventory, wanted);
  const [first, ...others] = findNamed(inventory.sessions.filter(isWanted), word);
  if (first) {
    const session = leadingCopy([first, ...others], backups);
    const { id, profile, project = null, title = null, standing, unreadable } = session;
    const { path } = mainCopy(session).transcript;
    if (unreadable !== undefined) throw new UserError(`${path} cannot be read: ${unreadable}`, EXIT.failed);
    const source = standing === 'present' ? 'profile' : 'vault';
    return { id, profile, project, title, source, messages: readerOf(path).conversationIn(path, tools) };
  }
  const trashed = withNames(trashedSessions(inventory).filter(isWanted), [word]).reverse();
  const [newest] = requireNamed(trashed, word, '', offlineStores(inventory));
  const { id, profile, project, title = null, transcript } = withTitle(newest);
  return {
    id,
    profile,
    project,
    title,
    source: 'trash',
    messages: readerOf(transcript.path).conversationIn(transcript.path, tools),
  };
}
