import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { encodeProject } from '../agents/claude/names.js';
import { DAY } from '../model/units.js';
import { rolloutOf } from './codex-thread.js';
import { sessionFiles, sourceCode, uuidFrom } from './session.js';
import { CODEX_PROMPTS, STORIES, type Story } from './stories.js';

const ROOTS: Record<Story['profile'], string> = { default: '.claude', work: '.claude-profiles/work' };

/** Fills an empty folder with two profiles of Claude Code, and Codex's home, as months of work would leave them. */
export function buildDemoHome(home: string, now: number): void {
  const write = (path: string, content: string, time: number): void => {
    mkdirSync(dirname(`${home}/${path}`), { recursive: true, mode: 0o700 });
    writeFileSync(`${home}/${path}`, content, { mode: 0o600 });
    utimesSync(`${home}/${path}`, time / 1000, time / 1000);
  };
  for (const root of Object.values(ROOTS)) write(`${root}/settings.json`, '{\n  "theme": "dark"\n}\n', now - 200 * DAY);

  STORIES.forEach(
    ({ project, profile, deleted, headless = false, days: [newest, apart], sessions, prompts, names = [] }, story) => {
      const cwd = `${home}/${project}`;
      if (!deleted) write(`${project}/README.md`, `# ${project}\n`, now - 200 * DAY);
      write(
        `${ROOTS[profile]}/projects/${encodeProject(cwd)}/memory/MEMORY.md`,
        '- Tests run with "npm test".\n',
        now - 30 * DAY,
      );
      for (let at = 0; at < sessions; at++) {
        const endsAt = now - (newest + at * apart) * DAY - 0.1 * DAY;
        const script = {
          seed: `${story}/${at}`,
          cwd,
          prompt: prompts[at % prompts.length] ?? '',
          name: names[sessions - 1 - at],
          headless,
          endsAt,
        };
        for (const [path, content] of sessionFiles(script)) write(`${ROOTS[profile]}/${path}`, content, endsAt);
      }
    },
  );

  CODEX_PROMPTS.forEach((prompt, at) => {
    const endsAt = now - (5 + 40 * at) * DAY;
    const [path, content] = rolloutOf({ seed: `codex/${at}`, cwd: `${home}/code/shop`, prompt, endsAt });
    write(`.codex/${path}`, content, endsAt);
  });

  for (let at = 0; at < 4; at++) {
    const [id, time] = [uuidFrom(`gone/${at}`), now - (40 + 20 * at) * DAY];
    write(`.claude/file-history/${id}/0a1b2c3d4e5f6a7b@v1`, sourceCode(500), time);
    write(`.claude/debug/${id}.txt`, '[DEBUG] Stream started\n'.repeat(5000), time);
  }
}
