// The programs that sessionctl is measured against. ripgrep, zstd and gzip come from the PATH.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { write } from './files.js';

const SDK_VERSION = '0.3.358';

const LIST_SESSIONS = `
import { listSessions } from '@anthropic-ai/claude-agent-sdk';
let sessions = 0;
for (const profile of process.argv.slice(2)) {
  process.env.CLAUDE_CONFIG_DIR = profile;
  sessions += (await listSessions()).length;
}
if (sessions === 0) throw new Error('listSessions() found no session');`;

/** Installs the Agent SDK into the folder `keep` on first use. */
export function listSessions(keep, home, profiles) {
  const folder = `${keep}/sdk-${SDK_VERSION}`;
  const script = `${folder}/list.mjs`;
  if (!existsSync(script)) {
    write(`${folder}/package.json`, '{}');
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--omit=optional', '--prefix', folder];
    execFileSync('npm', ['install', ...flags, `@anthropic-ai/claude-agent-sdk@${SDK_VERSION}`], { stdio: 'pipe' });
    write(script, LIST_SESSIONS);
  }
  return home.nodeJob([script, ...profiles]);
}

/** Only on the sessions' own transcripts, since `--grep` does not read side files either. */
export const ripgrep = (home, profile, ...args) =>
  home.job(['rg', '-ci', '--no-ignore', '--max-depth', '2', ...args, `${profile}/projects`]);

/** Each compresses every file of a folder in place. */
export const COMPRESSORS = { 'zstd -3': ['zstd', '-3', '-q', '-r', '--rm'], 'gzip -6': ['gzip', '-6', '-r'] };
