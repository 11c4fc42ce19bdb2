// npm run test:faults [-- --scenario REGEX --disturbance REGEX --every N --jobs N]: every trial of every scenario.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { SCENARIOS } from './scenarios.js';
import { DISTURBANCES, tryScenario } from './trials.js';

const text = (fallback) => ({ type: 'string', default: String(fallback) });
const { values } = parseArgs({
  options: { scenario: text(''), disturbance: text(''), every: text(1), jobs: text(availableParallelism()) },
});
const matching = (table, pattern) => Object.keys(table).filter((name) => new RegExp(pattern).test(name));
const [names, disturbances] = [matching(SCENARIOS, values.scenario), matching(DISTURBANCES, values.disturbance)];
const sum = (counts) => Object.values(counts).reduce((a, b) => a + b, 0);

function serve() {
  // Tens of thousands of errors are thrown on purpose, and their stacks would take much of the time.
  Error.stackTraceLimit = 0;
  const choose = (trials) => trials.filter(([number]) => number % Number(values.every) === 0);
  process.on('message', (name) => {
    tryScenario(name, disturbances, choose).then(
      (result) => process.send(result),
      (error) => process.send({ counts: {}, failures: [`${name} / undisturbed / trial 0: ${error.message}`] }),
    );
  });
}

async function direct() {
  const totals = Object.fromEntries(disturbances.map((name) => [name, 0]));
  const queue = [...names];
  let failed = 0;
  const work = async () => {
    const child = fork(process.argv[1], process.argv.slice(2));
    for (let name; (name = queue.shift());) {
      child.send(name);
      const [{ counts, failures }] = await once(child, 'message');
      for (const [disturbance, count] of Object.entries(counts)) totals[disturbance] += count;
      failed += failures.length;
      console.log([`${failures.length === 0 ? 'ok  ' : 'FAIL'}  ${name} (${sum(counts)})`, ...failures].join('\n'));
    }
    child.disconnect();
  };
  await Promise.all(Array.from({ length: Number(values.jobs) }, work));
  console.table(totals);
  console.log(`${names.length} scenarios, ${sum(totals)} trials, ${failed} failed`);
  process.exitCode = Number(failed > 0 || sum(totals) === 0);
}

await (process.send ? serve() : direct());
