// The program's entry. It starts the bundled CLI from saved bytecode, which takes a third of the time.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { resolvePlaces } from '../engine/places.js';
import { BytecodeCache } from './bytecode-cache.js';

/** The build puts in a hash of the bundle. V8 itself checks only that the source has the same length. */
declare const BUILD_ID: string;

type Start = (load: NodeJS.Require, importModule: (name: string) => Promise<unknown>, moduleUrl: string) => void;

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

const { HOME: home = '' } = process.env;
const own = `${resolvePlaces(process.env, { home, host: '', os: 'linux' }).cacheDir}/bytecode`;
const cache = new BytecodeCache({ own, shipped: beside('bytecode'), home }, BUILD_ID);
const source = readFileSync(beside('cli.bundle'), 'latin1');
const script = new Script(source, { filename: 'sessionctl', cachedData: cache.read() });
cache.updateAtExit(script);
(script.runInThisContext() as Start)(require, (name) => import(name), import.meta.url);
