// Who said what. Codex writes a message twice, as an event and as an item, and only the event tells typed from injected.
import { type RolloutRecord, textIn, textOf } from './records.js';

export interface Speech {
  role: 'user' | 'assistant' | 'agent' | 'plan';
  /** Empty for a prompt that is only an image. */
  text: string;
  from?: string;
}

/** The kinds of records that may be speech. */
export const SPEECH: ReadonlySet<string | undefined> = new Set([
  ...['event:user_message', 'event:UserMessage', 'event:agent_message', 'event:AgentMessage'],
  ...['event:Plan', 'item:agent_message', 'bare:message'],
]);

const INJECTED = /^<(?:environment_context|user_instructions)>/;
/** An editor puts the open files and the selection before this. */
const END_OF_PREAMBLE = '## My request for Codex:';

export function speechIn({ kind, body }: RolloutRecord): Speech | undefined {
  if (!SPEECH.has(kind)) return undefined;
  const text = textIn(body, 'message') ?? textIn(body, 'text') ?? textOf(body.content);
  if (kind === 'event:user_message' || kind === 'event:UserMessage' || body.role === 'user') {
    // Early versions also wrote events for what they injected.
    return INJECTED.test(text) ? undefined : { role: 'user', text };
  }
  if (text === '' || (kind === 'bare:message' && body.role !== 'assistant')) return undefined;
  if (kind === 'item:agent_message') return { role: 'agent', text, from: textIn(body, 'author') };
  return { role: kind === 'event:Plan' ? 'plan' : 'assistant', text };
}

export function withoutPreamble(prompt: string): string {
  const at = prompt.indexOf(END_OF_PREAMBLE);
  return (at >= 0 && prompt.slice(at + END_OF_PREAMBLE.length).trim()) || prompt;
}
