// Bundles the CLI and the library into dist/. One file a command starts several times faster than one a module.
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { buildPage } from './build-page.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = `${root}dist`;
const readJson = (path) => JSON.parse(readFileSync(`${root}${path}`, 'utf8'));

/** What every command loads. Other dependencies stay in node_modules, and are loaded by the commands that need them. */
const BUNDLED = ['ajv', 'commander', 'fastest-levenshtein', 'jsonc-parser', 'picocolors', 'picomatch', 'yaml'];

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

rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: {
    sessionctl: 'src/cli/main.ts',
    index: 'src/index.ts',
    worker: 'src/inventory/worker.ts',
  },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  external: Object.keys(readJson('package.json').dependencies).filter((name) => !BUNDLED.includes(name)),
  // Bundled CommonJS packages ask for Node's own modules through `require`.
  banner: {
    js: "import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);",
  },
  plugins: [precompiledValidator],
  logLevel: 'warning',
});
await buildPage(root, outdir);
chmodSync(`${outdir}/sessionctl.js`, 0o755);
