// npm run bench -- --help
import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, Option, program } from 'commander';
import { withDir } from 'tmp-promise';
import { Bench } from './bench.js';
import { CODEX_ROWS } from './rows/codex.js';
import { COMMAND_ROWS } from './rows/commands.js';
import { LIMIT_ROWS } from './rows/limits.js';
import { LIVED_IN_ROWS } from './rows/lived-in.js';
import { MOVING_ROWS } from './rows/moving.js';
import { PLANNING_ROWS } from './rows/planning.js';
import { SEARCH_ROWS } from './rows/search.js';
import { YEAR_ROWS } from './rows/year.js';
import { printFailure, printHeader, printResult } from './table.js';

const ROWS = [
  ...LIVED_IN_ROWS,
  ...MOVING_ROWS,
  ...SEARCH_ROWS,
  ...PLANNING_ROWS,
  ...LIMIT_ROWS,
  ...COMMAND_ROWS,
  ...YEAR_ROWS,
  ...CODEX_ROWS,
];
const OWN_BUILD = fileURLToPath(new URL('../dist/sessionctl.js', import.meta.url));

function existing(path) {
  if (!existsSync(path)) throw new InvalidArgumentError('It does not exist.');
  return realpathSync(path);
}

function profile(path) {
  if (!existsSync(`${path}/projects`)) throw new InvalidArgumentError('It has no projects/ folder.');
  return realpathSync(path);
}

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

program
  .name('npm run bench --')
  .description('Time sessionctl beside its peers, and print a Markdown table. Needs ripgrep, zstd and gzip.')
  .argument('[rows...]', 'rows or groups, such as "lived-in"; else all but "lived-in", "giant", "year" and "codex"')
  .option('--store <profile>', 'measure a copy of this profile, or make the lived-in store of it', profile)
  .addOption(
    new Option('--sessions <n>', 'measure one generated store of this size').argParser(count).conflicts('store'),
  )
  .option('--cli <file>', 'the dist/sessionctl.js to measure', existing, OWN_BUILD)
  .option('--node <file>', 'another Node for "start-up"; may be repeated', (it, all) => [...all, existing(it)], [])
  .option('--cpu', 'compare CPU time, user and system, which suits a busy machine')
  .option('--rounds <n>', 'this many rounds, not as many as fit in a few seconds', count)
  .option('--keep <folder>', 'where generated stores are kept', `${tmpdir()}/sessionctl-bench-${process.getuid()}`)
  .addHelpText('after', `\nRows: ${ROWS.map(({ name }) => name).join(' ')}`)
  .parse();

function chosenRows(names, hasOneStore) {
  const fits = (row) => !(hasOneStore && row.needsOwnStore);
  if (names.length === 0) return ROWS.filter((row) => fits(row) && !row.onlyByName);
  return names.flatMap((wanted) => {
    const rows = ROWS.filter(({ name }) => name === wanted || name.startsWith(`${wanted}/`));
    if (rows.length === 0) program.error(`There is no row "${wanted}". --help lists them.`);
    if (!rows.every(fits)) program.error(`"${wanted}" has a store of its own: leave out --store and --sessions.`);
    return rows;
  });
}

/** The SDK is run from this folder, so it must not be one that another user made. */
function ownFolder(path) {
  mkdirSync(path, { recursive: true });
  if (lstatSync(path).uid !== process.getuid()) program.error(`${path} belongs to another user.`);
  return realpathSync(path);
}

// As the client does, since `doctor` reports every file that others can read.
process.umask(0o077);
const options = { ...program.opts(), keep: ownFolder(resolve(program.opts().keep)) };
const rows = chosenRows(program.args, Boolean(options.store ?? options.sessions));

const machine = `${cpus()[0].model}, ${availableParallelism()} cores, ${process.platform}, Node ${process.version}`;
console.log(`${machine}; ${options.cpu ? 'CPU' : 'elapsed'} time\n`);
printHeader();

// A signal ends the run after its row, so that the copies of the store are still removed.
let isStopped = false;
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => (isStopped = true));

await withDir(
  async ({ path }) => {
    const bench = new Bench(options, realpathSync(path));
    for (const { name, measure } of rows) {
      try {
        for (const result of [measure(bench)].flat()) printResult(name, result);
      } catch (error) {
        printFailure(name, error);
        process.exitCode = 1;
      }
      // Rows are synchronous, so only here can a signal's handler run.
      await setTimeout(10);
      if (isStopped) {
        process.exitCode = 130;
        break;
      }
    }
  },
  { unsafeCleanup: true },
);
