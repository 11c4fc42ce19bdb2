// One made-up thread of Codex.
import { MINUTE } from '../model/units.js';
import { type Script, sourceCode, uuidFrom } from './session.js';

/** The rollout's path from Codex's home, and its content. */
export function rolloutOf({
  seed,
  cwd,
  prompt,
  endsAt,
}: Pick<Script, 'seed' | 'cwd' | 'prompt' | 'endsAt'>): [string, string] {
  const [id, start] = [uuidFrom(seed), new Date(endsAt - MINUTE).toISOString()];
  const said = (type: string, text: string): [string, object] => [
    'event_msg',
    { type: 'item_completed', item: { type, content: [{ type: 'text', text }] } },
  ];
  const records: [type: string, payload: object][] = [
    [
      'session_meta',
      {
        id,
        timestamp: start,
        cwd,
        source: 'cli',
        originator: 'codex-tui',
        history_mode: 'paginated',
        git: { branch: 'main' },
      },
    ],
    said('UserMessage', prompt),
    [
      'response_item',
      { type: 'function_call', name: 'exec_command', call_id: 'call_1', arguments: '{"cmd":"cat src/steps.ts"}' },
    ],
    ['response_item', { type: 'function_call_output', call_id: 'call_1', output: sourceCode(600) }],
    said('AgentMessage', 'I changed src/steps.ts, and the tests pass.'),
    ['event_msg', { type: 'task_complete' }],
  ];
  const timestamp = new Date(endsAt).toISOString();
  return [
    `sessions/${start.slice(0, 10).replaceAll('-', '/')}/rollout-${start.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`,
    records.map(([type, payload]) => `${JSON.stringify({ timestamp, type, payload })}\n`).join(''),
  ];
}
