// The program's entry. It starts the bundled CLI from saved bytecode, which takes a third of the time.
import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { resolvePlaces } from '../engine/places.js';
import type { BytecodeCache } from './bytecode-cache.js';

/** The build puts in a hash of the bundle. V8 itself checks only that the source has the same length. */
declare const BUILD_ID: string;

type Start = (load: NodeJS.Require, importModule: (name: string) => Promise<unknown>, moduleUrl: string) => void;

const read = (name: string): Buffer => readFileSync(new URL(name, import.meta.url));

/** V8 rejects the bytecode that the build shipped if another version of Node made it. The user's cache then has its own. */
async function launch(): Promise<void> {
  const { HOME: home = '' } = process.env;
  const folder = `${resolvePlaces(process.env, { home, host: '', os: 'linux' }).cacheDir}/bytecode`;
  const open = async (): Promise<BytecodeCache | undefined> =>
    home.startsWith('/') ? new (await import('./bytecode-cache.js')).BytecodeCache(folder, home, BUILD_ID) : undefined;

  const cache = existsSync(folder) ? await open() : undefined;
  const cachedData = cache?.read() ?? read('cli.bytecode');
  const script = new Script(read('cli.bundle').toString(), { filename: 'sessionctl', cachedData });
  (cache ?? (script.cachedDataRejected ? await open() : undefined))?.updateAtExit(script);
  (script.runInThisContext() as Start)(require, (name) => import(name), import.meta.url);
}

void launch();
