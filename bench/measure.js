// Times whole processes. A job is `{ command, cwd, env }`, and fails unless it exits 0.
import { spawnSync } from 'node:child_process';

const TIMEOUT_MS = 180_000;
const MOST_ROUNDS = 9;
/** Node cannot tell a child's CPU time, and a shell can. */
const WITH_CPU_TIME = ['/bin/bash', '--norc', '-c', '"$@"; code=$?; times >&4; exit $code', 'bash'];

function cpuMilliseconds(times) {
  const ofChildren = [...times.matchAll(/(\d+)m([\d.]+)s/g)].slice(2);
  return ofChildren.reduce((sum, [, minutes, seconds]) => sum + minutes * 60_000 + seconds * 1000, 0);
}

/** Returns `{ ms, peak, stdout }`. The peak is in megabytes, and known only of Node. */
export function run({ command, cwd, env, timeout = TIMEOUT_MS }, { cpu = false, capture = false } = {}) {
  const [program, ...args] = cpu ? [...WITH_CPU_TIME, ...command] : command;
  const start = performance.now();
  const { status, signal, error, output } = spawnSync(program, args, {
    cwd,
    env,
    stdio: ['ignore', capture ? 'pipe' : 'ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout,
    maxBuffer: Infinity,
  });
  const elapsed = performance.now() - start;
  if (error) throw error;
  const [, stdout, stderr, peak, times] = output;
  if (status !== 0) throw new Error(`exit ${status ?? signal}: ${stderr}`);
  return { ms: cpu ? cpuMilliseconds(times) : elapsed, peak: (Number(peak) * 1024) / 1e6, stdout };
}

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median time and the highest peak of each job. The jobs take turns, so that a busy moment falls on all alike,
 * until `seconds` are spent, or for `rounds`. A function in a job's place prepares each round, untimed, and returns the job.
 */
export function sideBySide(jobs, { seconds, rounds, cpu }) {
  const results = jobs.map(() => []);
  const end = performance.now() + seconds * 1000;
  do jobs.forEach((job, at) => results[at].push(run(typeof job === 'function' ? job() : job, { cpu })));
  while (rounds ? results[0].length < rounds : results[0].length < MOST_ROUNDS && performance.now() < end);
  return results.map((runs) => ({
    ms: median(runs.map(({ ms }) => ms)),
    peak: Math.max(...runs.map(({ peak }) => peak)),
    rounds: runs.length,
  }));
}
