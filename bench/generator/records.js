// The lines of a transcript, in the key orders of three generations of the client. Every text is encoded already.
import { encoded } from './text.js';

export const CLIENTS = [
  { version: '1.0.98', contextFirst: true },
  ...Array(4).fill({ version: '2.1.42', contextFirst: true, progress: true }),
  ...Array(4).fill({ version: '2.1.235', bookkeeping: true }),
];

export class Records {
  lines = [];
  bytes = 0;
  parent = 'null';

  constructor(random, text, { id, cwd, client, start, sidechain = false }) {
    Object.assign(this, { random, text, id, client, sidechain, time: start, promptId: random.uuid() });
    const entrypoint = client.contextFirst ? '' : '"entrypoint":"cli",';
    this.context = `"userType":"external",${entrypoint}"cwd":"${encoded(cwd)}","sessionId":"${id}","version":"${client.version}","gitBranch":"main"`;
  }

  #add(line) {
    this.lines.push(`${line}\n`);
    this.bytes += line.length + 1;
  }

  #apiId = (prefix) => `${prefix}_01${this.text.base64(this.random, 22).replace(/[+/]/g, 'x')}`;
  #stamp = () => `"timestamp":"${new Date((this.time += this.random.int(200, 9000))).toISOString()}"`;

  /** A record of the conversation. `after` follows the timestamp. */
  linked(fields, after = '') {
    const uuid = this.random.uuid();
    const head = `"parentUuid":${this.parent},"isSidechain":${this.sidechain}`;
    const body = `${fields},"uuid":"${uuid}",${this.#stamp()}${after}`;
    this.#add(this.client.contextFirst ? `{${head},${this.context},${body}}` : `{${head},${body},${this.context}}`);
    this.parent = `"${uuid}"`;
  }

  user(content, after) {
    const promptId = this.client.contextFirst ? '' : `"promptId":"${this.promptId}",`;
    this.linked(`${promptId}"type":"user","message":{"role":"user","content":${content}}`, after);
  }

  /** Begins an answer of the model. Each of its blocks is a record that repeats the ids and the usage. */
  startAnswer() {
    const { int } = this.random;
    const created = int(0, 4000);
    const usage = `{"input_tokens":${int(1, 9)},"cache_creation_input_tokens":${created},"cache_read_input_tokens":${int(9000, 150_000)},"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":${created}},"output_tokens":${int(9, 900)},"service_tier":"standard"}`;
    this.answer = { id: this.#apiId('msg'), request: this.#apiId('req'), usage };
  }

  assistant(block) {
    const { id, request, usage } = this.answer;
    this.linked(
      `"message":{"model":"claude-opus-4-5","id":"${id}","type":"message","role":"assistant","content":[${block}],"stop_reason":null,"stop_sequence":null,"usage":${usage}},"requestId":"${request}","type":"assistant"`,
    );
  }

  toolCall(name, input) {
    this.call = this.#apiId('toolu');
    this.assistant(`{"type":"tool_use","id":"${this.call}","name":"${name}","input":${input}}`);
    this.caller = this.parent;
  }

  toolResult(content, copy) {
    this.user(
      `[{"tool_use_id":"${this.call}","type":"tool_result","content":"${content}"}]`,
      `,"toolUseResult":${copy},"sourceToolAssistantUUID":${this.caller}`,
    );
  }

  progress(data) {
    this.linked(`"type":"progress","data":${data},"toolUseID":"${this.call}","parentToolUseID":"${this.call}"`);
  }

  bookkeeping(type, key, value) {
    this.#add(`{"type":"${type}","${key}":"${value}","sessionId":"${this.id}"}`);
  }

  snapshot() {
    const message = `"messageId":"${this.random.uuid()}"`;
    this.#add(
      `{"type":"file-history-snapshot",${message},"snapshot":{${message},"trackedFileBackups":{},${this.#stamp()}},"isSnapshotUpdate":false}`,
    );
  }
}
