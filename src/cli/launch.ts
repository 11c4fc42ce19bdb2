// The program's entry. It starts the bundled CLI from saved bytecode, which takes a third of the time.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { Script } from 'node:vm';
import { ownPlaces } from '../engine/own-places.js';
import { attempt } from '../model/errors.js';
import type { BytecodeCache } from './bytecode-cache.js';

/** The build puts in a hash of the bundle. V8 itself checks only that the source has the same length. */
declare const BUILD_ID: string;

type Start = (load: NodeJS.Require, importModule: (name: string) => Promise<unknown>, moduleUrl: string) => void;

const read = (name: string): Buffer => readFileSync(new URL(name, import.meta.url));

/** V8 lets the bytecode of another release or architecture through, and then crashes. So a file is named after the very program that made it. */
function bytecodeName(): string {
  const { size, mtimeMs } = attempt(() => statSync(process.execPath)) ?? {};
  return [BUILD_ID, process.version, process.platform, process.arch, size, mtimeMs].join('-');
}

/** The build ships the file that its Node saved. For that Node the cache's code, which has to hash what it reads, is never loaded. */
async function launch(): Promise<void> {
  const { HOME: home = '' } = process.env;
  const folder = `${ownPlaces(process.env, home).cacheDir}/bytecode`;
  const name = bytecodeName();
  const open = async (): Promise<BytecodeCache> =>
    new (await import('./bytecode-cache.js')).BytecodeCache(folder, name, home);

  const cache = existsSync(`${folder}/${name}`) ? await open() : undefined;
  const cachedData = cache?.read() ?? attempt(() => read(`bytecode/${name}`));
  const script = new Script(read('cli.bundle').toString(), { filename: 'sessionctl', cachedData });
  if (cache || !cachedData || script.cachedDataRejected) (cache ?? (await open())).updateAtExit(script);
  (script.runInThisContext() as Start)(require, (module) => import(module), import.meta.url);
}

void launch();
