// One made-up session, with the records and side files that the client writes.
import { createHash } from 'node:crypto';
import { encodeProject } from '../agents/claude/names.js';
import { MINUTE } from '../model/units.js';
import { FOLLOW_UPS } from './stories.js';

export interface Script {
  /** Decides the id and the sizes, so that every demo is the same. */
  seed: string;
  cwd: string;
  prompt: string;
  name: string | undefined;
  headless: boolean;
  endsAt: number;
}

const digestOf = (seed: string): string => createHash('sha256').update(seed).digest('hex');
const numberBelow = (limit: number, seed: string): number => parseInt(digestOf(seed).slice(0, 8), 16) % limit;

export function uuidFrom(seed: string): string {
  return digestOf(seed).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

export function sourceCode(lines: number): string {
  return Array.from(
    { length: lines },
    (_, at) => `export const step${at} = (total: number): number => total + ${at};\n`,
  ).join('');
}

/** Contents by path from the profile's root. */
export function sessionFiles({ seed, cwd, prompt, name, headless, endsAt }: Script): Map<string, string> {
  const id = uuidFrom(seed);
  const turns = headless ? 1 : 1 + numberBelow(16, seed);
  const records: object[] = [{ type: 'permission-mode', permissionMode: 'default', sessionId: id }];
  const shared = {
    entrypoint: headless ? 'sdk-cli' : 'cli',
    cwd,
    sessionId: id,
    version: '2.1.358',
    gitBranch: 'main',
  };
  let parentUuid: string | null = null;
  const say = (type: 'user' | 'assistant', content: unknown, turn: number): void => {
    const uuid = uuidFrom(`${seed}/${records.length}`);
    const timestamp = new Date(endsAt - (turns - 1 - turn) * 3 * MINUTE).toISOString();
    records.push({
      parentUuid,
      isSidechain: false,
      type,
      message: { role: type, content },
      uuid,
      timestamp,
      ...shared,
    });
    parentUuid = uuid;
  };
  for (let turn = 0; turn < turns; turn++) {
    const call = `toolu_${turn}`;
    say('user', turn === 0 ? prompt : FOLLOW_UPS[numberBelow(FOLLOW_UPS.length, `${seed}/${turn}`)], turn);
    say('assistant', [{ type: 'tool_use', id: call, name: 'Read', input: { file_path: `${cwd}/src/steps.ts` } }], turn);
    say(
      'user',
      [{ tool_use_id: call, type: 'tool_result', content: sourceCode(40 + numberBelow(900, `${seed}/${turn}`)) }],
      turn,
    );
    say('assistant', [{ type: 'text', text: 'I changed src/steps.ts, and the tests pass.' }], turn);
  }
  if (name !== undefined) records.push({ type: 'custom-title', customTitle: name, sessionId: id });

  const base = `projects/${encodeProject(cwd)}/${id}`;
  const files = new Map([[`${base}.jsonl`, records.map((record) => `${JSON.stringify(record)}\n`).join('')]]);
  if (turns > 3) files.set(`file-history/${id}/${digestOf(id).slice(0, 16)}@v1`, sourceCode(60 * turns));
  if (turns > 8) files.set(`${base}/tool-results/test-run.txt`, 'ok - totals add up\n'.repeat(400 * turns));
  if (turns > 12) files.set(`tasks/${id}/1.json`, '{"id":"1","subject":"Run the tests","status":"completed"}\n');
  return files;
}
