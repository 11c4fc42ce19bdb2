// Draws searches from a store's own prompts, as someone would half remember them. It shares no code with the product.
import { readFileSync } from 'node:fs';
import { transcriptsIn } from './files.js';

/** A word that is in fewer sessions names one by itself, and one that is in more is not what people remember. */
const [FEWEST, LARGEST_SHARE] = [5, 1 / 3];
const FROM_CLIENT = /^\s*(?:<|\[Request interrupted|Caveat:)/;

function recordsOf(path) {
  return readFileSync(path, 'utf8')
    .split(/\n|(?<=\})(?=\{"[a-z])/)
    .flatMap((line) => {
      try {
        return JSON.parse(line);
      } catch {
        return [];
      }
    });
}

function messagesOf(path) {
  return recordsOf(path).flatMap((record) => {
    const { type, message, isMeta, isSidechain, isCompactSummary } = record;
    if (!['user', 'assistant'].includes(type) || isMeta || isSidechain || isCompactSummary) return [];
    const blocks = typeof message.content === 'string' ? [{ text: message.content }] : message.content;
    const text = blocks.flatMap((block) => block.text ?? []).join('\n');
    const words = [...new Set(text.toLowerCase().match(/(?<![\p{L}\p{N}])[a-z]{4,}(?![\p{L}\p{N}])/gu))];
    return FROM_CLIENT.test(text) ? [] : { isPrompt: type === 'user', text, words };
  });
}

/**
 * For each kind of search, `{ words, ids }` for every session that has the words for it. `ids` are the sessions that
 * have the very messages that the words came from, since a prompt that was sent to several names them all alike.
 */
export function drawSearches(profile, random) {
  const sessions = transcriptsIn(profile)
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map(({ id, path }) => ({ id, messages: messagesOf(path) }));
  const spread = new Map();
  for (const { messages } of sessions)
    for (const word of new Set(messages.flatMap(({ words }) => words))) spread.set(word, (spread.get(word) ?? 0) + 1);
  const isTelling = (word) => spread.get(word) >= FEWEST && spread.get(word) <= sessions.length * LARGEST_SHARE;
  for (const message of sessions.flatMap(({ messages }) => messages)) message.words = message.words.filter(isTelling);

  const some = (values, count) =>
    values
      .map((value) => [random(), value])
      .sort(([a], [b]) => a - b)
      .slice(0, count)
      .map(([, value]) => value);
  const having = (sources) =>
    sessions.flatMap(({ id, messages }) =>
      sources.every((it) => messages.some(({ text }) => text === it.text)) ? id : [],
    );
  const everyWord = sessions.flatMap(({ messages }) =>
    messages.flatMap(({ isPrompt, words }) => (isPrompt ? words : [])),
  );
  const searches = { together: [], apart: [], misremembered: [] };
  for (const { messages } of sessions) {
    const [prompt] = some(
      messages.filter(({ isPrompt, words }) => isPrompt && words.length >= 3),
      1,
    );
    if (prompt) {
      const [words, ids] = [some(prompt.words, 3), having([prompt])];
      const others = everyWord.filter((word) => !messages.some((it) => it.words.includes(word)));
      searches.together.push({ words, ids });
      searches.misremembered.push({
        words: some([...words.slice(1), others[Math.floor(random() * others.length)]], 3),
        ids,
      });
    }
    const three = some(
      messages.filter(({ words }) => words.length > 0),
      3,
    );
    const words = [...new Set(three.flatMap((it) => some(it.words, 1)))];
    if (words.length === 3) searches.apart.push({ words, ids: having(three) });
  }
  return searches;
}

const EDITS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];
const TOOL_SEARCHES = 30;

function deedsOf(path) {
  const blocks = recordsOf(path).flatMap(({ message, data }) => (message ?? data?.message?.message)?.content ?? []);
  const errors = new Map(blocks.flatMap((it) => (it.is_error ? [[it.tool_use_id, JSON.stringify(it.content)]] : [])));
  const wasRefused = (id) =>
    /tool_use_error|user doesn't want|requires? approval|Permission (for|to) /.test(errors.get(id));
  const typed = blocks.flatMap((it) => /^<bash-input>(.*)<\/bash-input>/s.exec(it.text ?? it)?.[1] ?? []);
  return {
    edited: blocks.flatMap(({ name, id, input }) =>
      EDITS.includes(name) && !errors.has(id) ? (input.file_path ?? input.notebook_path) : [],
    ),
    ran: typed.concat(
      blocks.flatMap(({ name, id, input }) => (name === 'Bash' && !wasRefused(id) ? input.command : [])),
    ),
  };
}

/** Names of edited files and starts of commands, each with the sessions that a reader of every record finds. */
export function drawToolSearches(profile, random) {
  const sessions = transcriptsIn(profile).map(({ id, path }) => ({ id, ...deedsOf(path) }));
  const searchesOf = (flag, cut, fits) => {
    const all = sessions.flatMap((session) => session[flag]).sort();
    return Array.from({ length: TOOL_SEARCHES }, () => {
      const sought = cut(all[Math.floor(random() * all.length)]).toLowerCase();
      const having = sessions.filter((session) => session[flag].some((it) => fits(it.toLowerCase(), sought)));
      return { options: { [flag]: [sought] }, ids: having.map(({ id }) => id) };
    });
  };
  return [
    ...searchesOf(
      'edited',
      (path) => path.split('/').at(-1),
      (path, name) => `/${path}`.endsWith(`/${name}`),
    ),
    ...searchesOf(
      'ran',
      (command) => command.split(' ', 2).join(' '),
      (command, text) => command.includes(text),
    ),
  ];
}
