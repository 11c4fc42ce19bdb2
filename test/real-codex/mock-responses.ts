// A stand-in for the Responses API, on loopback. A prompt's first word scripts the reply:
// "RUN: command" calls the shell, "PATCH: file" adds that file, and "SPAWN: text" starts a subagent.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const textOf = ({ content = [] }) => content.map(({ text = '' }) => text).join('');
const isPrompt = (item) => item.role === 'user' && !textOf(item).startsWith('<');

export class MockResponses {
  /** For each request to the model, the prompts in its history. */
  histories = [];
  /** Every other request, also those that take it for a proxy. */
  strays = [];
  #server = createServer(
    (request, response) => void this.#answer(request, response).catch(() => response.destroy()),
  ).on('connect', ({ url }, socket) => {
    this.strays.push(url);
    socket.destroy();
  });

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  async #answer(request, response) {
    if (!request.url.endsWith('/responses')) {
      this.strays.push(request.url);
      return response.writeHead(404).end();
    }
    const { input, tools = [] } = await json(request);
    this.histories.push(input.filter(isPrompt).map(textOf));
    const id = `resp_${randomUUID()}`;
    const events = [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item: replyTo(input, tools) },
      { type: 'response.completed', response: { id, usage: { input_tokens: 9, output_tokens: 1, total_tokens: 10 } } },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  }
}

function replyTo(input, tools) {
  const at = input.findLastIndex(isPrompt);
  const prompt = textOf(input[at] ?? {});
  const [, verb, rest] = /^(RUN|PATCH|SPAWN): (.*)/s.exec(prompt) ?? [];
  const results = input.slice(at).filter(({ type }) => type === 'function_call_output');
  const calls = {
    RUN: [['exec_command', { cmd: rest }]],
    PATCH: [
      [
        'exec_command',
        { cmd: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${rest}\n+new\n*** End Patch\nEND` },
      ],
    ],
    SPAWN: [
      ['spawn_agent', { message: rest }],
      ['wait_agent', { targets: String(results[0]?.output).match(/[\da-f-]{36}/g) }],
    ],
  };
  const [name, args] = calls[verb]?.[results.length] ?? [];
  if (name === undefined) {
    const content = [{ type: 'output_text', text: `Reply to ${prompt.slice(0, 80)}` }];
    return { type: 'message', id: `msg_${randomUUID()}`, role: 'assistant', content };
  }
  const namespace = tools.find((tool) => tool.tools?.some((inner) => inner.name === name))?.name;
  return { type: 'function_call', call_id: `call_${randomUUID()}`, namespace, name, arguments: JSON.stringify(args) };
}
