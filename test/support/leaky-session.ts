import { jsonl, message } from './transcripts.js';
import { type, writeTempFile } from './typed-prompts.js';

export const KEY = 'quokka';

/** A session with the key in every place that the client puts one. */
export function leaky(home, options = {}) {
  const { age = 30 } = options;
  const session = home.session({
    prompts: [`use ${KEY}`],
    age,
    ...options,
    files: {
      'SIDE/subagents/agent-a1.jsonl': `{"said":"${KEY}"}\n`,
      'file-history/ID/a@v1': `edited ${KEY}`,
      [`plans/use-${KEY}-fox.md`]: `plan ${KEY}`,
    },
  });
  const slug = message('assistant', 'planned', { ...session.context, key: 'plan', slug: `use-${KEY}-fox` });
  home.write(session.path, home.read(session.path) + jsonl([slug]), age);
  home.write(`.claude/jobs/${session.id.slice(0, 8)}/state.json`, KEY, age);
  home.write(`.claude/usage-data/facets/${session.id}.json`, KEY, age);
  type(home, session, `use ${KEY}`, { paste: `pasted ${KEY}`, age });
  writeTempFile(home, session, `image ${KEY}`, age);
  return session;
}
