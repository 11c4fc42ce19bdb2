// Builds dist/: the library and the worker as modules, and the CLI as one script with its bytecode.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { withDir } from 'tmp-promise';
import { buildPage } from './build-page.js';
import { licencesOf } from './licences.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = `${root}dist`;
const readJson = (path) => JSON.parse(readFileSync(`${root}${path}`, 'utf8'));

const { dependencies } = readJson('package.json');

/**
 * A devDependency is always bundled. Of the dependencies, the CLI also bundles these, which most commands load. It takes
 * the others from node_modules when it needs them, and one that is only an ES module must then be loaded by `import()`.
 */
const BUNDLED = ['ajv', 'cron-parser', 'fastest-levenshtein', 'jsonc-parser', 'luxon', 'picomatch', 'yaml'];

/** What calls secretlint has a top-level await, so it stays a module of its own, which only `import()` may load. */
const separateSecretlint = {
  name: 'separate-secretlint',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/secretlint\.js$/ }, ({ path }) => ({ path, external: true }));
  },
};

/** The code that ajv generates, as a module that imports the helpers it needs from ajv. */
function validatorCode(schemaName, options, exportsOf) {
  const schema = readJson(`schemas/${schemaName}.schema.json`);
  const ajv = new Ajv({ ...options, strict: false, inlineRefs: false, code: { source: true, esm: true } });
  return standaloneCode(ajv.addSchema(schema, 'root'), exportsOf(schema)).replace(
    /const (\w+) = require\("(ajv\/[^"]+)"\)\.default;/g,
    'import $1Module from "$2.js"; const $1 = $1Module.default ?? $1Module;',
  );
}

const policyValidator = validatorCode('policy', { allErrors: true, verbose: true }, () => ({ validate: 'root' }));
const kindsIn = ({ properties }) => Object.keys(properties);
const recordValidators = `
  ${validatorCode('stored', { messages: false }, (schema) =>
    Object.fromEntries(kindsIn(schema).map((kind) => [kind, `root#/properties/${kind}`])),
  )}
  const byKind = { ${kindsIn(readJson('schemas/stored.schema.json'))} };
  export const fitsSchema = (kind, record) => byKind[kind](record);`;

const precompiledValidators = {
  name: 'precompiled-validators',
  setup(bundler) {
    bundler.onLoad({ filter: /src\/policy\/validator\.ts$/ }, () => ({ contents: policyValidator, resolveDir: root }));
    bundler.onLoad({ filter: /stored\/validators\.ts$/ }, () => ({ contents: recordValidators, resolveDir: root }));
  },
};

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  plugins: [precompiledValidators, separateSecretlint],
  logLevel: 'warning',
  metafile: true,
};

function buildModules() {
  const entryPoints = {
    index: 'src/index.ts',
    worker: 'src/inventory/threads/worker.ts',
    secretlint: 'src/inventory/secrets/secretlint.ts',
  };
  return build({ ...common, entryPoints, outdir, format: 'esm', external: Object.keys(dependencies) });
}

/** A module that uses `require`, since importing one of Node's own modules loads every part that `require` leaves for later. */
function buildLauncher(buildId) {
  const banner = [
    '#!/usr/bin/env node',
    "import { createRequire } from 'node:module';",
    'const moduleUrl = import.meta.url, require = createRequire(moduleUrl);',
  ];
  return build({
    ...common,
    entryPoints: { sessionctl: 'src/cli/launch.ts' },
    outdir,
    format: 'cjs',
    banner: { js: banner.join('\n') },
    define: { 'import.meta.url': 'moduleUrl', BUILD_ID: JSON.stringify(buildId) },
  });
}

/** Runs the commands that must be quick, and ships the bytecode that they leave in the cache. It serves only this Node. */
async function saveBytecode(folder) {
  const home = `${folder}/home`;
  const env = { HOME: home, XDG_CACHE_HOME: folder, CLAUDE_CODE_TMPDIR: folder, SESSIONCTL_SYSTEM_ROOT: folder };
  for (const args of [
    ['demo', home],
    ['sessions', '--dir', `${home}/code/shop`, '--grep', 'the'],
  ])
    await promisify(execFile)(process.execPath, [`${outdir}/sessionctl.js`, ...args], { env });
  const [name] = readdirSync(`${folder}/sessionctl/bytecode`);
  const saved = readFileSync(`${folder}/sessionctl/bytecode/${name}`);
  mkdirSync(`${outdir}/bytecode`);
  // Its first line has a checksum and the commands, which only the cache needs.
  writeFileSync(`${outdir}/bytecode/${name}`, saved.subarray(saved.indexOf('\n') + 1));
}

/** A function expression, as src/cli/launch.ts expects. */
async function buildCli() {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: ['src/cli/main.ts'],
    write: false,
    format: 'cjs',
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    // Its `import` and its `require` would be two copies, each with its own settings.
    alias: { luxon: createRequire(root).resolve('luxon') },
    minifyWhitespace: true,
    define: { 'import.meta.url': 'moduleUrl' },
  });
  // Code that is loaded from bytecode cannot use `import()` itself.
  const body = outputFiles[0].text.replace(/^#!.*/, '').replaceAll('import("', 'importModule("');
  // esbuild leaves a few other characters in regular expressions and templates, and ASCII loads much faster.
  const ascii = body.replace(/[^\0-\x7f]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const source = `(function (require, importModule, moduleUrl) { ${ascii} })`;
  writeFileSync(`${outdir}/cli.bundle`, source);
  await buildLauncher(createHash('sha1').update(source).digest('hex'));
  await withDir(({ path }) => saveBytecode(path), { unsafeCleanup: true });
  return { metafile };
}

rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir);
const builds = await Promise.all([buildModules(), buildCli(), buildPage(root, outdir)]);
writeFileSync(`${outdir}/THIRD-PARTY-LICENSES.txt`, licencesOf(builds, root));
chmodSync(`${outdir}/sessionctl.js`, 0o755);
