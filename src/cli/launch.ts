#!/usr/bin/env node
// The program's entry. It starts the bundled CLI from bytecode that the build saved, which takes a third of the time.
// V8 passes over bytecode from another version of Node, and compiles the bundle as usual.
import { createRequire } from 'node:module';

// Importing one of Node's own modules loads every part of it that `require` leaves for later.
const load = createRequire(import.meta.url);
const { readFileSync } = load('node:fs') as typeof import('node:fs');
const { Script } = load('node:vm') as typeof import('node:vm');

const read = (name: string): Buffer => readFileSync(new URL(name, import.meta.url));
const script = new Script(read('cli.bundle').toString(), { filename: 'sessionctl', cachedData: read('cli.bytecode') });
const start = script.runInThisContext() as (
  load: NodeJS.Require,
  importModule: (name: string) => Promise<unknown>,
  moduleUrl: string,
) => void;
start(load, (name) => import(name), import.meta.url);
