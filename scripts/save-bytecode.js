// Runs the commands that must be quick, on the demo's home, and saves the bytecode of the functions that they used.
// Bytecode for every function would take longer to load than compiling the others when they are called.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

const program = new URL('../dist/sessionctl.js', import.meta.url);
const script = new Script(readFileSync(new URL('cli.bundle', program), 'utf8'));
const start = script.runInThisContext();

const { HOME } = process.env;
const commands = [
  ['demo', HOME],
  ['sessions', '--dir', `${HOME}/code/shop`],
  ['sessions', '--all', '--grep', 'the'],
];

process.on('beforeExit', () => {
  const command = commands.shift();
  if (command && !process.exitCode) {
    process.argv.splice(2, Infinity, ...command);
    setImmediate(start, createRequire(program), (name) => import(name), program.href);
  } else writeFileSync(new URL('cli.bytecode', program), script.createCachedData());
});
