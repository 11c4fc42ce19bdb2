// One conversation. The sizes and chances are tuned to the shares that bench/shape.js lists: run it after a change.
import { Records } from './records.js';
import { encoded } from './text.js';

class Conversation {
  files = [];

  constructor(random, text, session) {
    Object.assign(this, { random, text, session, records: new Records(random, text, session) });
  }

  prose = (mean, spread) => this.text.prose.cut(this.random, this.random.size(mean, spread));
  code = (mean, spread) => this.text.code.cut(this.random, this.random.size(mean, spread));
  isFull = () => this.records.bytes >= this.session.size;

  /** A session comes back to the same files, which is much of why transcripts compress well. */
  file() {
    const { random, text, files } = this;
    if (files.length > 0 && random.chance(0.75)) return random.pick(files);
    const path = encoded(`${this.session.cwd}/src/${random.pick(text.names)}.ts`);
    files.push({ path, range: text.code.range(random, random.size(13_000, 1)) });
    return files.at(-1);
  }

  partOf({ range: [first, end] }, share) {
    const length = Math.ceil((end - first) * share);
    const start = this.random.int(first, end - length);
    return [start, start + length];
  }

  read() {
    const file = this.file();
    const part = this.partOf(file, this.random.next() ** 2.5);
    this.records.toolCall('Read', `{"file_path":"${file.path}"}`);
    return [
      this.text.numbered.slice(part),
      `{"type":"text","file":{"filePath":"${file.path}","content":"${this.text.code.slice(part)}","numLines":${part[1] - part[0]}}}`,
    ];
  }

  edit() {
    const file = this.file();
    const before = this.text.code.slice(this.partOf(file, 0.03));
    const after = before + this.code(300, 1.3);
    this.records.toolCall('Edit', `{"file_path":"${file.path}","old_string":"${before}","new_string":"${after}"}`);
    return [
      `The file ${file.path} has been updated.`,
      `{"filePath":"${file.path}","oldString":"${before}","newString":"${after}","originalFile":"${this.text.code.slice(file.range)}","userModified":false}`,
    ];
  }

  bash() {
    const output = this.code(800, 1.5);
    this.records.toolCall('Bash', `{"command":"${this.code(140, 1)}","description":"${this.prose(35, 0.3)}"}`);
    return [output, `{"stdout":"${output}","stderr":"","interrupted":false,"isImage":false}`];
  }

  progress(output, copy) {
    const { random, records } = this;
    if (random.chance(0.7)) {
      records.progress('{"type":"hook_progress","hookEvent":"PostToolUse","hookName":"format","command":"callback"}');
    }
    if (random.chance(0.8)) {
      const message = `{"role":"user","content":[{"tool_use_id":"${records.call}","type":"tool_result","content":"${output}"}]}`;
      records.progress(
        `{"type":"agent_progress","message":{"type":"user","message":${message},"toolUseResult":${copy}}}`,
      );
    }
  }

  say = (mean) => this.records.assistant(`{"type":"text","text":"${this.prose(mean, 1.1)}"}`);

  step() {
    const { random, records, text } = this;
    records.startAnswer();
    if (random.chance(0.27)) {
      const [thought, signature] = [this.prose(2100, 1.2), text.base64(random, random.size(900, 0.8))];
      records.assistant(`{"type":"thinking","thinking":"${thought}","signature":"${signature}"}`);
    }
    if (random.chance(0.35)) this.say(150);
    const dice = random.next();
    const [output, copy] = dice < 0.3 ? this.read() : dice < 0.55 ? this.edit() : this.bash();
    if (records.client.progress) this.progress(output, copy);
    records.toolResult(output, copy);
    if (records.client.bookkeeping && random.chance(0.25)) {
      records.linked(`"attachment":{"type":"hook_success","content":"${this.code(1500, 1.3)}"},"type":"attachment"`);
    }
  }

  turn() {
    const { random, records, text } = this;
    const prompt = this.prose(300, 1.5);
    records.snapshot();
    if (random.chance(0.018)) {
      const source = `{"type":"base64","media_type":"image/png","data":"${text.base64(random, random.size(220_000, 0.7))}"}`;
      records.user(`[{"type":"text","text":"${prompt}"},{"type":"image","source":${source}}]`);
    } else records.user(`"${prompt}"`);
    for (let left = random.size(11, 1); left > 0 && !this.isFull(); left--) this.step();
    records.startAnswer();
    this.say(700);
    records.linked(`"type":"system","subtype":"turn_duration","durationMs":${random.int(900, 400_000)}`);
    if (records.client.bookkeeping) {
      records.bookkeeping('last-prompt', 'lastPrompt', this.prose(80, 0.5));
      records.bookkeeping('ai-title', 'aiTitle', (this.title ??= this.prose(35, 0.2)));
      records.bookkeeping('permission-mode', 'permissionMode', 'default');
    }
  }
}

/** `session` is `{ id, cwd, client, start, size, name, sidechain }`. Returns the bytes, and the time of the last record. */
export function conversation(random, text, session) {
  const talk = new Conversation(random, text, session);
  do talk.turn();
  while (!talk.isFull());
  const { records } = talk;
  if (session.name) records.bookkeeping('custom-title', 'customTitle', session.name);
  const bytes = Buffer.allocUnsafe(records.bytes);
  records.lines.reduce((offset, line) => offset + bytes.write(line, offset, 'latin1'), 0);
  return { bytes, end: records.time };
}
