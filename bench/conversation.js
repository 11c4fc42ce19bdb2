// Transcripts with the record shapes, key orders and sizes that the client writes.
export const RARE_WORD = 'Zanzibar';

export function conversation(random, { id, cwd, size, end, sidechain = false, rare = false }) {
  const context = {
    userType: 'external',
    entrypoint: 'cli',
    cwd,
    sessionId: id,
    version: '2.1.358',
    gitBranch: 'main',
  };
  const records = [];
  let [parentUuid, bytes] = [null, 0];
  const emit = (fields, extra) => {
    const uuid = random.uuid();
    const record = {
      parentUuid,
      isSidechain: sidechain,
      ...fields,
      uuid,
      timestamp: new Date(end),
      ...extra,
      ...context,
    };
    bytes += JSON.stringify(record).length;
    records.push(record);
    parentUuid = uuid;
  };
  const user = (content, extra) => emit({ type: 'user', message: { role: 'user', content } }, extra);
  const assistant = (block) => {
    const usage = {
      input_tokens: random.int(2, 400),
      cache_read_input_tokens: random.int(0, 150_000),
      output_tokens: random.int(10, 2000),
    };
    const message = {
      id: `msg_${random.hex(24)}`,
      type: 'message',
      role: 'assistant',
      model: 'claude-opus-4-1',
      content: [block],
      usage,
    };
    emit({ message, requestId: `req_${random.hex(24)}`, type: 'assistant' });
  };

  do {
    const paste = random.chance(0.01) && size - bytes > 200_000 ? random.code(random.int(20_000, 120_000)) : '';
    user(`${random.words(random.int(3, 40))}${rare && bytes === 0 ? ` ${RARE_WORD}` : ''}${paste}`);
    for (let calls = random.int(0, 14); calls > 0 && bytes < size; calls--) {
      const [call, filePath] = [`toolu_${random.hex(24)}`, `${cwd}/src/${random.words(1)}.ts`];
      assistant({ type: 'tool_use', id: call, name: 'Read', input: { file_path: filePath } });
      const content = random.code(Math.min(random.logNormal(900, 1.6), Math.max(100, (size - bytes) / 2)));
      user([{ tool_use_id: call, type: 'tool_result', content }], {
        toolUseResult: { type: 'text', file: { filePath, content } },
      });
    }
    assistant({ type: 'text', text: random.prose(random.logNormal(400, 0.9)) });
  } while (bytes < size);

  records.forEach((record, at) => (record.timestamp = new Date(end - (records.length - 1 - at) * 15_000)));
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
