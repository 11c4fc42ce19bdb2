// Times whole processes, in a cleared environment.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

export const sessionctl = (...args) => [process.execPath, beside('../dist/sessionctl.js'), ...args];

/** `{ command, home, cwd, before }`; `before` runs first and is not timed. */
export function runOnce({ command: [program, ...args], home, cwd = home, before }) {
  before?.();
  const start = performance.now();
  const { status, stderr, output } = spawnSync(program, args, {
    cwd,
    env: { HOME: home, CLAUDE_CODE_TMPDIR: `${home}/tmp`, PATH: process.env.PATH },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}: ${stderr}`);
  return { ms: performance.now() - start, reported: String(output[3]) };
}

/** The median milliseconds of each job. They take turns, so that a busy moment falls on all alike. */
export function timeSideBySide(jobs, rounds) {
  const entries = Object.entries(jobs).map(([name, job]) => ({ name, job, times: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { job, times } of entries) {
      const { ms } = runOnce(job);
      // The first round only warms the caches.
      if (round > 0) times.push(ms);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, times.sort((a, b) => a - b)[times.length >> 1]]));
}

/** The peak resident megabytes of a Node process, in a run of its own. */
export function peakOf({ command: [node, ...args], ...job }) {
  return (
    (Number(runOnce({ ...job, command: [node, '--require', beside('report-peak.cjs'), ...args] }).reported) * 1024) /
    1e6
  );
}
