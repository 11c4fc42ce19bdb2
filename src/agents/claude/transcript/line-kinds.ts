// Tells most lines apart by their first bytes, as the client spells them. Any other spelling is `unknown`, and parsed.

/** `noise` says nothing that a session's facts or a search need. */
export type Head = 'tool-result' | 'reply' | 'noise' | 'unknown';

const HEAD_LENGTH = 512;
const PLAIN = '"[^"\\\\]*"';
// Older versions of the client write most of these keys before the message, and newer ones after it.
const ENVELOPE = 'promptId|agentId|userType|cwd|sessionId|version|gitBranch|slug';
const CONVERSATION = `\\{"parentUuid":(?:null|${PLAIN}),"isSidechain":(?:false|true),(?:"(?:${ENVELOPE})":${PLAIN},)*`;
const TOOL_RESULT = '"type":"user","message":\\{"role":"user","content":\\[\\{"(?:tool_use_id"|type":"tool_result")';
const REPLY = `"type":"assistant",|"message":\\{(?:"(?:id|type|model)":${PLAIN},)*"role":"assistant"`;
const ATTACHMENT = '"attachment":\\{"type":"(?!queued_command")\\w+"';
const TELLING =
  'user|assistant|attachment|queue-operation|custom-title|ai-title|summary|pr-link|relocated|worktree-state';
const BOOKKEEPING = `\\{"type":"(?!(?:${TELLING})")[a-z-]+",`;
const HEAD = new RegExp(
  `^(?:${CONVERSATION}(?:(${TOOL_RESULT})|(${REPLY})|${ATTACHMENT}|"type":"progress",)|${BOOKKEEPING})`,
);

export function headOf(block: Buffer, start: number, end: number): Head {
  const match = HEAD.exec(block.toString('latin1', start, Math.min(end, start + HEAD_LENGTH)));
  if (!match) return 'unknown';
  if (match[1] !== undefined) return 'tool-result';
  return match[2] === undefined ? 'noise' : 'reply';
}
