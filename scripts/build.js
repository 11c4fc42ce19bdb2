// Builds dist/: the library and the worker as modules, and the CLI as one script with its bytecode.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { buildPage } from './build-page.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = `${root}dist`;
const readJson = (path) => JSON.parse(readFileSync(`${root}${path}`, 'utf8'));

/** Large, and needed by few commands, so they are loaded from node_modules. */
const UNBUNDLED = ['node-cron', 'tmp-promise', 'winston'];

const precompiledValidator = {
  name: 'precompiled-validator',
  setup(bundler) {
    bundler.onLoad({ filter: /src\/policy\/validator\.ts$/ }, () => {
      const ajv = new Ajv({
        allErrors: true,
        verbose: true,
        strict: false,
        inlineRefs: false,
        code: { source: true, esm: true },
      });
      return { contents: standaloneCode(ajv, ajv.compile(readJson('schemas/policy.schema.json'))), resolveDir: root };
    });
  },
};

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  plugins: [precompiledValidator],
  logLevel: 'warning',
};

function buildModules() {
  const entryPoints = { sessionctl: 'src/cli/launch.ts', index: 'src/index.ts', worker: 'src/inventory/worker.ts' };
  // The validator's one helper is CommonJS inside, which only a bundler can import by name.
  const external = Object.keys(readJson('package.json').dependencies).filter((name) => name !== 'ajv');
  return build({ ...common, entryPoints, outdir, format: 'esm', external });
}

/** A function expression, as src/cli/launch.ts expects. Code that is loaded from bytecode cannot use `import()`. */
async function buildCli() {
  const outfile = `${outdir}/cli.bundle`;
  await build({
    ...common,
    entryPoints: ['src/cli/main.ts'],
    outfile,
    format: 'cjs',
    external: UNBUNDLED,
    // Its `import` and its `require` would be two copies, each with its own settings.
    alias: { luxon: createRequire(root).resolve('luxon') },
    minifyWhitespace: true,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'moduleUrl' },
    banner: { js: '(function (require, moduleUrl) { "use strict";' },
    footer: { js: '})' },
  });
  // Else the bytecode would lack every function that has not run yet. V8 accepts it only under its usual flags.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(outfile, 'utf8'));
  setFlagsFromString('--lazy');
  writeFileSync(`${outdir}/cli.bytecode`, script.createCachedData());
}

rmSync(outdir, { recursive: true, force: true });
await Promise.all([buildModules(), buildCli(), buildPage(root, outdir)]);
chmodSync(`${outdir}/sessionctl.js`, 0o755);
