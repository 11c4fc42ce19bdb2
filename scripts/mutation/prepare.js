// Puts every mutant into the sources behind a switch, and bundles each test file with them.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

/** Installed on demand, since nothing else needs it or the Babel that it brings. */
const INSTRUMENTER = '@stryker-mutator/instrumenter';
const VERSION = '9.6.1';
const TOOLS = resolve('.stryker-tmp', VERSION);

async function loadInstrumenter() {
  const entry = `${TOOLS}/node_modules/${INSTRUMENTER}/dist/src/index.js`;
  if (!existsSync(entry)) {
    const flags = ['--prefix', TOOLS, '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', ...flags, `${INSTRUMENTER}@${VERSION}`], { stdio: ['ignore', 2, 2] });
  }
  const { Instrumenter } = await import(pathToFileURL(entry));
  return new Instrumenter({ debug() {}, info() {}, warn: console.error, isDebugEnabled: () => false });
}

/** `files` has the instrumented code by path. A mutant's `key` outlives edits elsewhere in its file. */
export async function instrument(paths) {
  const contents = new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));
  const instrumented = await (
    await loadInstrumenter()
  ).instrument(
    paths.map((name) => ({ name, content: contents.get(name), mutate: true })),
    { plugins: null, excludedMutations: [], ignorers: [] },
  );
  const seen = new Map();
  const mutants = instrumented.mutants.map(({ id, fileName: file, location: { start, end }, replacement }) => {
    const lines = contents
      .get(file)
      .split('\n')
      .slice(start.line, end.line + 1);
    const original = [...lines.slice(0, -1), lines.at(-1).slice(0, end.column)].join('\n').slice(start.column);
    const place = JSON.stringify([file, lines[0].trim(), original, replacement]);
    seen.set(place, (seen.get(place) ?? 0) + 1);
    return { id, key: `${place}${seen.get(place)}`, file, line: start.line + 1, original, replacement };
  });
  return { files: new Map(instrumented.files.map(({ name, content }) => [name, content])), mutants };
}

/** As CommonJS, which can be evaluated afresh for each mutant. So a test file cannot await at its top level. */
export async function bundleTests(testFiles, instrumented) {
  const withMutants = {
    name: 'mutants',
    setup(bundler) {
      // Compiling the policy's schema once is enough, and what calls secretlint has a top-level await.
      bundler.onResolve({ filter: /^\.\/(validator|recognise)\.js$/ }, ({ path, resolveDir }) => ({
        path: resolve(resolveDir, path.replace(/js$/, 'ts')),
        external: true,
      }));
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const code = instrumented.get(relative('.', path)) ?? readFileSync(path, 'utf8');
        return { loader: 'ts', contents: code.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))) };
      });
    },
  };
  const { outputFiles } = await build({
    entryPoints: testFiles.map((file, at) => ({ in: file, out: String(at) })),
    outdir: '.stryker-tmp',
    write: false,
    bundle: true,
    format: 'cjs',
    platform: 'node',
    packages: 'external',
    plugins: [withMutants],
  });
  return testFiles.map((file, at) => ({ file, code: outputFiles.find(({ path }) => path.endsWith(`/${at}.js`)).text }));
}
