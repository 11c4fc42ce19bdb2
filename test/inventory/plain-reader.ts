// The facts of a transcript, found the slow and obvious way: every line is parsed.
import { promptIn } from '../../src/inventory/transcript/records.js';

export function recordsIn(bytes) {
  return bytes
    .toString()
    .split(/[\n\0]/)
    .flatMap((line) => {
      try {
        const record = JSON.parse(line.trimStart());
        return record?.constructor === Object ? [record] : [];
      } catch {
        return [];
      }
    });
}

export function plainFacts(bytes, ownId, mtime) {
  const records = recordsIn(bytes);
  const last = (type, key) => records.findLast((record) => record.type === type)?.[key] || undefined;
  const messages = records.filter(
    ({ type, timestamp }) => ['user', 'assistant'].includes(type) && Date.parse(timestamp),
  );
  const latest = Math.max(...messages.map(({ timestamp }) => Date.parse(timestamp)));
  const prompts = records.map(promptIn).filter((prompt) => prompt !== undefined);
  const oneLine = (text) => text && Buffer.from(text.trim().slice(0, 500).replace(/\s+/g, ' ')).toString();
  const pointers = bytes.toString().match(/[0-9a-f-]{36}\/tool-results\/[\w.-]*\w/g) ?? [];
  return {
    lastActive: messages.length > 0 ? latest : mtime,
    branch: messages.findLast(({ timestamp }) => Date.parse(timestamp) === latest)?.gitBranch,
    cwd: records.find(({ cwd }) => cwd)?.cwd,
    turns: prompts.length,
    replied: records.some(({ type }) => type === 'assistant'),
    title:
      oneLine(last('custom-title', 'customTitle')) ||
      oneLine(last('ai-title', 'aiTitle')) ||
      prompts.map(oneLine).find(Boolean),
    named: Boolean(oneLine(last('custom-title', 'customTitle'))),
    borrows: [...new Set(pointers.filter((pointer) => !pointer.startsWith(ownId)))],
  };
}

/** What a person or Claude said, and the names that a search also covers. */
export function plainTexts(bytes) {
  return recordsIn(bytes).flatMap((record) => {
    if (record.type === 'custom-title') return record.customTitle;
    if (record.type === 'ai-title') return record.aiTitle;
    if (record.type !== 'assistant') return promptIn(record) ?? [];
    return record.isSidechain ? [] : record.message.content.flatMap(({ type, text }) => (type === 'text' ? text : []));
  });
}
