// Mutation testing: Stryker makes the mutants, and long-lived processes switch them on one by one.
//
//   npm run test:mutation -- [SOURCE…] [--tests PATH]… [--survivors] [--jobs N]
//
// SOURCE is a file or folder in src/rules, src/actions and src/planner (the default: all three), or in src/executor.
// For any other, --tests names the tests.
// Only tests that import from src/ can kill a mutant: the built CLI has none in it.
// --survivors takes the last report's word for the mutants that it killed.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { bundleTests, instrument } from './mutation/prepare.js';
import { Runner } from './mutation/runner.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tests: { type: 'string', multiple: true },
    survivors: { type: 'boolean', default: false },
    jobs: { type: 'string', default: String(availableParallelism()) },
  },
});

/** A plan runs through all three, so their tests and their report are shared. */
const PLANNING = ['rules', 'actions', 'planner'];

/** A survivor costs a run of every test that reaches it, so tests that take seconds or start processes are left out. */
const TESTS = {
  planning: [
    'test/rules',
    'test/actions',
    ...readdirSync('test/planner').flatMap((name) => (name === 'properties' ? [] : `test/planner/${name}`)),
  ],
  executor: ['steps', 'copies', 'packs', 'forget', 'rollback', 'runs', 'records'].map(
    (name) => `test/executor/${name}.test.ts`,
  ),
};

/** Parts of a layer that lie in another folder. */
const ALSO = { 'src/executor': ['forget', 'lock'].map((name) => `src/agents/claude/history/${name}.ts`) };

const filesIn = (paths, ending) =>
  paths
    .flatMap((path) =>
      statSync(path).isDirectory()
        ? readdirSync(path, { recursive: true }).map((name) => join(path, name))
        : join(path),
    )
    .filter((file) => file.endsWith(ending))
    .sort();

const sources = positionals.length > 0 ? positionals : PLANNING.map((layer) => `src/${layer}`);
const folder = join(sources[0]).split('/')[1];
const layer = PLANNING.includes(folder) ? 'planning' : folder;
const reportPath = `reports/mutation-${layer}.json`;
const earlier = new Map(
  (existsSync(reportPath) ? JSON.parse(readFileSync(reportPath, 'utf8')) : []).map((it) => [it.key, it]),
);
const isDetected = (mutant) => mutant?.status === 'killed' || mutant?.status === 'timeout';

const { files, mutants } = await instrument(
  filesIn(
    sources.flatMap((source) => [source, ...(ALSO[source] ?? [])]),
    '.ts',
  ),
);
const bundles = await bundleTests(filesIn(values.tests ?? TESTS[layer] ?? [`test/${layer}`], '.test.ts'), files);
const runners = Array.from({ length: Number(values.jobs) }, () => new Runner(bundles));
try {
  const tests = await runners[0].cover();
  console.error(`${mutants.length} mutants in ${files.size} files, ${tests.length} tests`);
  const queue = mutants.toReversed();
  await Promise.all(runners.map((runner) => work(runner, queue, tests)));
} finally {
  for (const runner of runners) runner.stop();
}
report();

async function work(runner, queue, tests) {
  let lastKiller;
  for (let mutant; (mutant = queue.pop());) {
    const known = earlier.get(mutant.key);
    if (values.survivors && isDetected(known)) {
      Object.assign(mutant, { status: known.status, killer: known.killer });
      continue;
    }
    // What killed it last time, or killed its neighbour, is the best guess. Then the quickest come first.
    const rank = ({ title, ms }) => (title === known?.killer ? -2 : title === lastKiller ? -1 : ms);
    const covering = tests.filter(({ hits }) => mutant.id in hits).sort((a, b) => rank(a) - rank(b));
    Object.assign(mutant, covering.length > 0 ? await runner.test(mutant.id, covering) : { status: 'uncovered' });
    lastKiller = mutant.killer ?? lastKiller;
    if (queue.length % 500 === 0) console.error(`${queue.length} to go`);
  }
}

function report() {
  const elsewhere = [...earlier.values()].filter(({ file }) => !files.has(file) && existsSync(file));
  mkdirSync('reports', { recursive: true });
  writeFileSync(reportPath, JSON.stringify([...elsewhere, ...mutants], null, 1));

  const brief = (code) => code.replace(/\s+/g, ' ').replace(/(?<=^.{90}).+/, '…');
  for (const { status, file, line, original, replacement } of mutants.filter((it) => !isDetected(it)))
    console.log(`${status} ${file}:${line}  ${brief(original)}  =>  ${brief(replacement)}`);

  const score = (some) => {
    const detected = some.filter(isDetected).length;
    return `${((100 * detected) / some.length).toFixed(1).padStart(5)}%  ${detected}/${some.length}`;
  };
  console.log();
  for (const file of new Set(mutants.map((it) => it.file)))
    console.log(`${score(mutants.filter((it) => it.file === file)).padEnd(20)}${file}`);
  const counts = ['killed', 'timeout', 'survived', 'uncovered'].map(
    (status) => `${mutants.filter((it) => it.status === status).length} ${status}`,
  );
  console.log(`${score(mutants).padEnd(20)}in all: ${counts.join(', ')}`);
}
