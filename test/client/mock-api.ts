// A stand-in for the Messages API, on loopback. Words in the last prompt script the reply:
// @@write writes notes.txt, @@plan writes the plan file that plan mode names, @@big runs a command with a large
// output, @@print one that prints printed.txt, @@agent starts a subagent, and @@wait holds the reply until `release`.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as bodyOf } from 'node:stream/consumers';

export const PLAN = '# Plan\n\n1. Dig the beds.\n';

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

function typedIn(message) {
  const texts = message.role === 'user' ? blocksOf(message).flatMap(({ text }) => text ?? []) : [];
  return texts
    .join('\n')
    .replace(/<system-reminder>[^]*?<\/system-reminder>/g, '')
    .trim();
}

function marksIn(messages) {
  const texts = messages.flatMap(blocksOf).map((block) => (block.type === 'tool_result' ? 'TOOL-output' : block.text));
  return [...new Set(texts.join(' ').match(/(?:MARK|ECHO|TOOL)-\w+/g))];
}

export class MockApi {
  /** For each request, the marks in its history: MARK-x in a prompt, ECHO-x in the reply to it, TOOL-output. */
  histories = [];
  /** The body of the last request with tools. */
  lastRequest = '';
  /** The file that @@write writes. */
  notes = '';
  #gate = Promise.resolve();
  #server = createServer((request, response) => void this.#answer(request, response).catch(() => response.destroy()));

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /** Holds the replies to @@wait until the function that it returns is called. */
  hold() {
    let release;
    this.#gate = new Promise((resolve) => (release = resolve));
    return release;
  }

  async #answer(request, response) {
    const json = (status, value) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    const [path] = request.url.split('?');
    const raw = await bodyOf(request);
    if (path === '/v1/messages/count_tokens') return json(200, { input_tokens: 10 });
    if (path !== '/v1/messages') return json(404, { type: 'error', error: { type: 'not_found_error', message: path } });

    const { messages, tools = [], model, stream } = JSON.parse(raw);
    const at = messages.findLastIndex((message) => typedIn(message) !== '');
    // A request without tools is the client's own, such as one for a title.
    const prompt = tools.length > 0 && at >= 0 ? typedIn(messages[at]) : '';
    if (tools.length > 0) this.histories.push(marksIn(messages));
    if (tools.length > 0) this.lastRequest = raw;
    if (prompt.includes('@@wait')) await this.#gate;

    const called = messages
      .slice(at + 1)
      .flatMap(blocksOf)
      .filter(({ type }) => type === 'tool_use').length;
    const call = this.#callsFor(prompt, raw)[called];
    const block = call
      ? { type: 'tool_use', id: `toolu_${randomUUID()}`, ...call }
      : { type: 'text', text: `Mock reply. ${/MARK-\w+/.exec(prompt)?.[0].replace('MARK', 'ECHO') ?? ''}`.trim() };
    const usage = { input_tokens: 10, output_tokens: 5 };
    const stop_reason = call ? 'tool_use' : 'end_turn';
    const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, usage, stop_reason };
    return stream ? streamed(response, message, block) : json(200, { ...message, content: [block] });
  }

  #callsFor(prompt, request) {
    const plan = /\/[^\s"\\]*\/plans\/[\w-]+\.md/.exec(request)?.[0];
    const calls = {
      '@@write': { name: 'Write', input: { file_path: this.notes, content: 'written by the session\n' } },
      '@@plan': { name: 'Write', input: { file_path: plan, content: PLAN } },
      '@@print': { name: 'Bash', input: { command: 'cat printed.txt', description: 'Print a file' } },
      '@@agent': {
        name: 'Agent',
        input: { description: 'Look around', prompt: 'Look for a quokka', subagent_type: 'general-purpose' },
      },
      '@@big': { name: 'Bash', input: { command: 'seq 1 12000', description: 'Print many lines' } },
    };
    if (prompt.includes('Run `sessionctl find')) return recallingCalls(request);
    return Object.entries(calls).flatMap(([word, call]) => (prompt.includes(word) ? call : []));
  }
}

/** Follows the manual's skill, for the word "quokka". */
function recallingCalls(request) {
  const id = /id\\":\s*\\"([\da-f-]{36})/.exec(request)?.[1];
  const commands = ['sessionctl find --json quokka', `sessionctl show ${id} --redact --find quokka`];
  return commands.map((command) => ({ name: 'Bash', input: { command, description: 'Look it up' } }));
}

function streamed(response, { stop_reason, ...message }, block) {
  const [empty, delta] =
    block.type === 'text'
      ? [{ text: '' }, { type: 'text_delta', text: block.text }]
      : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
  const events = {
    message_start: { message: { ...message, content: [], stop_reason: null } },
    content_block_start: { index: 0, content_block: { ...block, ...empty } },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason }, usage: message.usage },
    message_stop: {},
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const [type, data] of Object.entries(events))
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.end();
}
