// Runs single uvu tests out of bundles, with one mutant switched on or with none.
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

const require = createRequire(import.meta.url);
/** What the instrumented code reads its switch from, and counts its coverage in. */
const stryker = (globalThis.__stryker__ = {});
let bundles;
const unmutated = [];

/** Evaluates a bundle afresh, so that nothing that one mutant computed is there for the next. */
function testsOf({ file, evaluate }) {
  const tests = [];
  const suite = (_name, state = {}) => {
    const [before, beforeEach, afterEach, after] = [[], [], [], []];
    const hook = (all, each) => Object.assign((it) => all.push(it), { each: (it) => each.push(it) });
    const add = (name, body) =>
      tests.push({
        title: `${file}: ${name}`,
        async run() {
          try {
            for (const step of [...before, ...beforeEach, body]) await step(state);
          } finally {
            for (const step of [...afterEach, ...after]) await step(state);
          }
        },
      });
    return Object.assign(add, { before: hook(before, beforeEach), after: hook(after, afterEach), run() {} });
  };
  const uvu = { suite, test: suite() };
  evaluate((name) => (name === 'uvu' ? uvu : require(name)), { exports: {} });
  return tests;
}

async function cover() {
  const tests = [];
  const coverage = (stryker.mutantCoverage = { static: {}, perTest: {} });
  let title = 'loading';
  try {
    for (const [bundle, code] of bundles.entries()) {
      for (const index of testsOf(code).keys()) {
        coverage.static = {};
        // Afresh, or what a module has memoized would count as reached only by the first test.
        const test = testsOf(code)[index];
        ({ title } = test);
        const start = performance.now();
        await test.run();
        tests.push({ bundle, index, title, ms: performance.now() - start, hits: coverage.static });
      }
    }
    return { tests };
  } catch (error) {
    return { failure: `${title}\n${error.stack}` };
  }
}

/** Whether the test also fails without a mutant, as after one that leaked descriptors. */
async function failsAnyway(bundle, index) {
  Object.assign(stryker, { activeMutant: undefined, hitCount: undefined });
  try {
    await (unmutated[bundle] ??= testsOf(bundles[bundle]))[index].run();
    return false;
  } catch {
    return true;
  }
}

async function attack({ mutant, trials }) {
  const loaded = [];
  for (const { bundle, index, limit } of trials) {
    Object.assign(stryker, { activeMutant: mutant, hitCount: 0, hitLimit: limit });
    try {
      loaded[bundle] ??= testsOf(bundles[bundle]);
      await loaded[bundle][index].run();
    } catch {
      const status = stryker.hitCount > limit ? 'timeout' : 'killed';
      return { status, killer: loaded[bundle]?.[index]?.title, isSpoilt: await failsAnyway(bundle, index) };
    }
  }
  return { status: 'survived' };
}

process.on('message', async (request) => {
  if (request.bundles)
    bundles = request.bundles.map(({ file, code }) => ({
      file,
      evaluate: compileFunction(code, ['require', 'module']),
    }));
  else process.send(await (request.trials ? attack(request) : cover()));
});
