import { conversationOf } from '../../agents/index.js';
import { matchingTurns, only } from '../../inventory/search/matching-turns.js';
import { parseQuery } from '../../inventory/search/query.js';
import { maskCredentials, maskMessages } from '../../inventory/secrets/mask.js';
import { DAMAGED_PACK } from '../../inventory/vault/packed-copy.js';
import { EXIT, UserError } from '../../model/errors.js';
import type { Message, ShowOutput } from '../../model/outputs/show.js';
import type { Notice } from '../../model/plan.js';
import { mainCopy, type Session, transcriptsIn } from '../../model/session.js';
import { sentences } from '../../model/wording/text.js';
import { damagedArchiveOf } from '../../planner/copies/damaged-pack.js';
import { type CopyChoice, otherWorkNotices, requireCopy } from '../../planner/copies/find-copies.js';
import { canBeRead } from '../../planner/copies/order.js';
import { salvageAdvice } from '../../report/notices/restoring.js';
import { kinshipAmong } from '../../rules/forks.js';
import type { Context } from '../context.js';
import { survey, WITHOUT_RULES } from '../survey.js';

export type ShowOptions = CopyChoice & { tools?: boolean; redact?: boolean; find?: readonly string[] };

type Conversation = Omit<ShowOutput, 'messages'> & {
  messages: Iterable<Message>;
  notices: Notice[];
  hasNoMatch: boolean;
};

/** The conversation of the first copy in order, or of the chosen one. It is read as it is iterated. */
export async function show(context: Context, word: string, options: ShowOptions = {}): Promise<Conversation> {
  const found = await findConversation(context, word, options);
  if (!options.redact) return found;
  return { ...found, title: found.title && maskCredentials(found.title), messages: maskMessages(found.messages) };
}

async function findConversation(
  context: Context,
  word: string,
  { tools = false, find, ...choice }: ShowOptions,
): Promise<Conversation> {
  const query = find && parseQuery(find);
  if (query?.words.length === 0) throw new UserError('give some words to look for');
  const surveyed = await survey(context, {
    ...WITHOUT_RULES,
    thorough: true,
    around: word,
    given: { ...choice, session: word },
  });
  const copy = requireCopy(word, choice, surveyed);
  const { id, profile, project = null, title = null, unreadable } = copy.session();
  const { path } = copy.transcript;
  const notices = otherWorkNotices(copy, surveyed);
  if (!canBeRead(copy, surveyed.inventory)) {
    const others = notices.flatMap(({ statement, advice }) => [statement, advice]);
    const remedy = damagedArchiveOf(copy, surveyed) && salvageAdvice(id);
    throw new UserError(
      sentences(`${path} cannot be read: ${unreadable ?? DAMAGED_PACK}.`, remedy, ...others),
      EXIT.failed,
    );
  }
  const pathsOf = (session: Session): string[] => transcriptsIn(mainCopy(session)).map((file) => file.path);
  const bases = kinshipAmong(surveyed.inventory.sessions).basesOf(copy.session());
  const inherited = bases.some((base) => base.unreadable !== undefined) ? [] : bases.flatMap(pathsOf);
  const read = (): Iterable<Message> => conversationOf(pathsOf(copy.session()), tools, inherited);
  const wanted = query && matchingTurns(read(), query);
  const messages = wanted ? only(wanted, read()) : read();
  return {
    id,
    profile,
    project,
    title,
    source: copy.place,
    notices,
    messages,
    hasNoMatch: wanted?.size === 0,
  };
}
