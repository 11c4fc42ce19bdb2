// The facts of a transcript, found the slow and obvious way: every line is parsed. Nothing here comes from src/.

export function recordsIn(bytes) {
  return bytes
    .toString()
    .split(/[\n\0]|(?<=\})(?=\{"[A-Za-z])/)
    .flatMap((line) => {
      try {
        const record = JSON.parse(line.trimStart());
        return record?.constructor === Object ? [record] : [];
      } catch {
        return [];
      }
    });
}

const blocksOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));
const wordsOf = (content) =>
  blocksOf(content)
    .flatMap(({ type, text }) =>
      type === 'text' && typeof text === 'string' && !text.startsWith('<ide_') ? text.trim() : [],
    )
    .join('\n');
const isFromModel = ({ type, message }) => type === 'assistant' && message?.model !== '<synthetic>';

/** What each record is, in one word, with its text. */
function eventOf(record) {
  const { type, operation, attachment } = record;
  if (record.isSidechain) return {};
  if (type === 'assistant') return { is: isFromModel(record) ? 'answer' : 'no answer' };
  const isMidTurn = type === 'attachment' && attachment?.type === 'queued_command';
  const content = { user: record.message?.content, 'queue-operation': record.content }[type];
  const text = wordsOf(isMidTurn ? attachment.prompt : content);
  if (type === 'user' && blocksOf(content).some((block) => block.type === 'tool_result' || 'tool_use_id' in block))
    return { is: 'no answer' };
  if (/^(<[a-z]+-notification>|\{"task_id":)/.test(text)) return type === 'user' ? { is: 'no answer' } : {};
  if (isMidTurn && (attachment.commandMode ?? 'prompt') !== 'prompt') return {};
  if (record.isMeta || record.isCompactSummary) return type === 'user' ? { is: 'unqueued', text } : {};
  if (text === '' || /^(\[Request interrupted by user|<(local-command|bash)-stdout>)/.test(text)) return {};
  const [name, args = '', shell] = ['command-name', 'command-args', 'bash-input'].map(
    (tag) => new RegExp(`<${tag}>(.*)</${tag}>`, 's').exec(text)?.[1],
  );
  if (type === 'queue-operation') {
    if (operation === 'popAll') return { is: 'unqueued', text };
    return operation === 'enqueue' && !/^\/[\w:-]+(\s|$)/.test(text) ? { is: 'queued', text } : {};
  }
  if (shell) return { is: 'ran', text: `!${shell}`, queuedAs: shell };
  if (name && /^<command-(name|message)>/.test(text))
    return { is: text.startsWith('<command-message>') ? 'sent' : 'ran', text: `${name} ${args}`.trim() };
  return { is: 'sent', text };
}

function promptsAmong(records) {
  const inputs = new Set();
  const events = records.map((record) => {
    const event = eventOf(record);
    if (!['sent', 'ran'].includes(event.is) || !record.uuid) return event;
    const key = `${record.uuid} ${event.text.length}`;
    return inputs.has(key) ? { is: 'no answer' } : inputs.add(key) && event;
  });
  const takesFromQueue = (queued, { is, text, queuedAs = text }) =>
    is === 'unqueued' ? text === queued : ['sent', 'ran'].includes(is) && `\n${queuedAs}\n`.includes(`\n${queued}\n`);
  return events.flatMap(({ is, text }, at) => {
    const later = events.slice(at + 1);
    const next = later.find((event) => ['answer', 'no answer', 'sent', 'ran'].includes(event.is));
    if (is === 'ran') return next?.is === 'answer' ? text : [];
    if (is === 'queued') return later.some((event) => takesFromQueue(text, event)) ? [] : text;
    return is === 'sent' ? text : [];
  });
}

const oneLine = (text) => text && Buffer.from(text.trim().slice(0, 500).replace(/\s+/g, ' ')).toString();

const ownSummary = (records) =>
  records
    .map(({ uuid }) => records.findLast((it) => it.type === 'summary' && it.summary && it.leafUuid === uuid)?.summary)
    .findLast(Boolean);

export function plainFacts(bytes, ownId, mtime) {
  const records = recordsIn(bytes);
  const last = (type, key) => records.findLast((record) => record.type === type)?.[key] || undefined;
  const messages = records.filter(
    (record) => ((record.type === 'user' && !record.isMeta) || isFromModel(record)) && Date.parse(record.timestamp),
  );
  const latest = Math.max(...messages.map(({ timestamp }) => Date.parse(timestamp)));
  const prompts = promptsAmong(records);
  const replies = records.filter(isFromModel).map(({ message }) => message?.content?.[0]);
  const moves = records.flatMap(({ type, relocatedCwd }) => (type === 'relocated' ? relocatedCwd : []));
  const slugs = [...new Set(records.flatMap(({ slug }) => slug ?? []))].sort();
  const pointers = bytes.toString().match(/[0-9a-f-]{36}\/tool-results\/[\w.-]*\w/g) ?? [];
  return {
    lastActive: messages.length > 0 ? latest : mtime,
    branch: messages.findLast(({ timestamp }) => Date.parse(timestamp) === latest)?.gitBranch || undefined,
    cwd: records.find(({ cwd }) => cwd)?.cwd,
    turns: prompts.length || Math.min(1, replies.length),
    replied: records.some(({ type }) => type === 'assistant'),
    title:
      oneLine(last('custom-title', 'customTitle')) ||
      oneLine(last('ai-title', 'aiTitle')) ||
      oneLine(ownSummary(records)) ||
      prompts.map(oneLine).find(Boolean) ||
      replies.map((block) => oneLine(block?.text ?? block?.input?.cwd)).find(Boolean),
    slugs: slugs.length > 0 ? slugs : undefined,
    relocations: moves.length > 0 ? moves.filter((folder, at) => folder !== moves[at - 1]) : undefined,
    named: Boolean(oneLine(last('custom-title', 'customTitle'))),
    borrows: [...new Set(pointers.filter((pointer) => !pointer.startsWith(ownId)))],
  };
}

/** What a person or Claude said, and the names that a search also covers. */
export function plainTexts(bytes) {
  const records = recordsIn(bytes);
  const others = records.flatMap((record) => {
    if (record.type === 'custom-title') return record.customTitle;
    if (record.type === 'ai-title') return record.aiTitle;
    if (record.isSidechain) return [];
    if (record.type === 'assistant') return wordsOf(record.message.content);
    return /user said:\n([^]*)/.exec(record.message?.content[0]?.content)?.[1].trim() ?? [];
  });
  return [...promptsAmong(records), ...others, oneLine(ownSummary(records)) ?? ''];
}
