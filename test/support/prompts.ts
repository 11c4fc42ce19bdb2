// The client's records for each way in which something is entered.
import { message } from './transcripts.js';

export const NOTICE = '<task-notification>\n<task-id>b1</task-id>\n</task-notification>';

/** `context` is that of `message`, such as a session's from `Home.session`. */
export function clientRecords(context) {
  let key = 0;
  const user = (content, extra) => message('user', content, { ...context, key: key++, ...extra });
  const reply = (model = 'claude') => ({
    ...message('assistant', [], { ...context, key: key++ }),
    message: { model, role: 'assistant', content: [{ type: 'text', text: 'Done.' }] },
  });
  const command = (name, args) => [
    `<command-name>${name}</command-name>`,
    `<command-message>${name.slice(1)}</command-message>`,
    `<command-args>${args}</command-args>`,
  ];
  const timestamp = new Date(context.time).toISOString();
  return {
    user,
    reply,
    toolResult: (content, block, extra) => user([{ type: 'tool_result', content, ...block, tool_use_id: 't' }], extra),
    skill(name, args) {
      const [named, announced, given] = command(name, args);
      return [user([announced, named, given].join('\n')), user('The text of the skill', { isMeta: true })];
    },
    localCommand: (name, args) => [
      user(command(name, args).join('\n    ')),
      user('<local-command-stdout>ok</local-command-stdout>'),
    ],
    shellLine: (line) => [
      user(`<bash-input>${line}</bash-input>`),
      user('<bash-stdout>ok</bash-stdout><bash-stderr></bash-stderr>'),
    ],
    midTurn: (prompt, commandMode = 'prompt') => ({
      parentUuid: null,
      isSidechain: false,
      attachment: { type: 'queued_command', prompt, commandMode },
      type: 'attachment',
      timestamp,
    }),
    queue: (operation, content) => ({ type: 'queue-operation', operation, timestamp, sessionId: context.id, content }),
  };
}
