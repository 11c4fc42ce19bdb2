// npm runs this after an install in a checkout, before packing, and when installing from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (program, ...args) => execFileSync(program, args, { stdio: ['ignore', 2, 2] });
const isSet = (name) => process.env[`npm_config_${name}`] === 'true';

// Here npm would link to its own temporary clone, delete the clone, and report success.
if (isSet('global') && !isSet('install_links') && process.cwd().includes('git-clone')) {
  console.error('To install sessionctl globally from git, add --install-links to the npm command.');
  process.exit(1);
}

// A global install does not bring the tools that the build needs.
if (!existsSync('node_modules/esbuild')) {
  run('npm', 'ci', '--global=false', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--prefix', '.');
}
run(process.execPath, 'scripts/build.js');
run(
  process.execPath,
  'node_modules/typescript/bin/tsc',
  '--noEmit',
  'false',
  '--declaration',
  '--emitDeclarationOnly',
  '--noCheck',
  '--outDir',
  'dist/types',
);
