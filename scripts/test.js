// Runs each test file under uvu in a process of its own, and fails in the cases where uvu alone exits 0:
// a hook that throws, a suite that is never run, a stray `.only`, no files at all, and a test that never ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { timeout: { type: 'string', default: '900' } },
});

/** Suites that need a download have a command of their own. */
const ON_REQUEST = /^test\/(?:client|nodes|real-codex)\//;
const UVU = fileURLToPath(new URL('../node_modules/uvu/bin.js', import.meta.url));

function testFilesIn(path) {
  const paths = statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true }).map((name) => join(path, name))
    : [path];
  return paths.filter((file) => file.endsWith('.test.ts')).sort();
}

function faultIn(source) {
  if (/\.(?:only|skip)\(/.test(source)) return 'it has a stray .only or .skip';
  const suites = [...source.matchAll(/(\w+) = suite\(|import \{[^}]*\b(test)\b[^}]*\} from 'uvu'/g)].map(
    ([, own, shared]) => own ?? shared,
  );
  return suites.every((name) => source.includes(`${name}.run()`)) ? undefined : 'a suite is never run';
}

async function runFile(file) {
  const pattern = `^${basename(file).replaceAll('.', '\\.')}$`;
  const child = spawn(process.execPath, ['--import', 'tsx', UVU, dirname(file), pattern], {
    env: { ...process.env, NO_COLOR: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: Number(values.timeout) * 1000,
    killSignal: 'SIGKILL',
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  const [code, signal] = await once(child, 'close');
  const [total, passed] = ['Total', 'Passed'].map((word) =>
    Number(new RegExp(`^ +${word}: +(\\d+)`, 'm').exec(output)?.[1] ?? 0),
  );
  const fault = signal
    ? 'it did not end in time'
    : (faultIn(readFileSync(file, 'utf8')) ?? (total === 0 ? 'it ran no test' : undefined));
  const failed = Math.max(total - passed, Number(code !== 0 || fault !== undefined));
  console.log(failed === 0 ? `ok    ${file} (${passed})` : `FAIL  ${file}${fault ? `: ${fault}` : ''}\n${output}`);
  return { passed, failed };
}

const queue =
  positionals.length > 0
    ? positionals.flatMap(testFilesIn)
    : testFilesIn('test').filter((file) => !ON_REQUEST.test(file));
const results = queue.length === 0 ? [{ passed: 0, failed: 1 }] : [];
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (queue.length > 0) results.push(await runFile(queue.shift()));
  }),
);
const [passed, failed] = ['passed', 'failed'].map((key) => results.reduce((sum, result) => sum + result[key], 0));
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = Number(failed > 0);
