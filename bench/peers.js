// The programs that sessionctl is measured against, installed into the benchmark's own folder.
import { execFileSync } from 'node:child_process';
import { write } from './stores.js';

const PACKAGES = ['@anthropic-ai/claude-agent-sdk@0.3.358', '@vscode/ripgrep'];

const LIST_SESSIONS = `
import { listSessions } from '@anthropic-ai/claude-agent-sdk';
for (const profile of process.argv.slice(2)) {
  process.env.CLAUDE_CONFIG_DIR = profile;
  if ((await listSessions()).length === 0) throw new Error('no session in ' + profile);
}`;

export function installPeers(folder) {
  write(`${folder}/package.json`, '{}');
  write(`${folder}/list.mjs`, LIST_SESSIONS);
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefix', folder, ...PACKAGES], {
    stdio: 'ignore',
  });
  const find = "import('@vscode/ripgrep').then(({ rgPath }) => console.log(rgPath))";
  return {
    listSessions: [process.execPath, `${folder}/list.mjs`],
    ripgrep: execFileSync(process.execPath, ['-e', find], { cwd: folder, encoding: 'utf8' }).trim(),
  };
}
