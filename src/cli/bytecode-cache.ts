// Bytecode of the CLI, in the user's cache.
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Script } from 'node:vm';
import { attempt, EXIT } from '../model/errors.js';
import { folderOf } from '../model/paths.js';
import { DAY } from '../model/units.js';
import { dropCacheFilesOlderThan, readCacheFile, writeCacheFile } from '../system/cache-files.js';
import { commandNameIn } from './command-name.js';

/** Files of other builds and versions of Node go after this. One that is still in use is then made again. */
const KEPT_FOR = 30 * DAY;

export class BytecodeCache {
  private readonly file: string;
  /** Bytecode has only the functions that ran, so the file starts with a line of the commands that it has seen. */
  private commands: string[] = [];

  constructor(
    private readonly folder: string,
    name: string,
    private readonly home: string,
  ) {
    this.file = `${folder}/${name}`;
  }

  /** It is code that will run, so a file that others can write does not count, nor one that fails its checksum. */
  read(): Buffer | undefined {
    const content = isPrivate(this.folder) && isPrivate(this.file) ? readCacheFile(this.file) : undefined;
    if (!content) return undefined;
    const end = content.indexOf('\n');
    this.commands = content.toString('utf8', 0, end).split(' ');
    return content.subarray(end + 1);
  }

  updateAtExit(script: Script): void {
    const args = process.argv.slice(2);
    // An idle tick runs next to nothing of `apply`.
    const command = args.includes('--if-due') ? 'tick' : (commandNameIn(args) ?? 'help');
    // Other flags of V8 make it reject bytecode.
    const seen = script.cachedDataRejected ? [] : this.commands;
    const maySave = this.home.startsWith('/') && isOwn(this.home) && isOwn(this.folder);
    if (seen.includes(command) || !/^[a-z]+$/.test(command) || !maySave) return;

    // A large store changes flags of V8. Unless they are put back, the next start would reject what is saved.
    const { cachedDataVersionTag } = createRequire(import.meta.url)('node:v8') as typeof import('node:v8');
    const tag = cachedDataVersionTag();
    process.once('exit', (code) => {
      if (code === EXIT.usage || cachedDataVersionTag() !== tag) return;
      dropCacheFilesOlderThan(this.folder, Date.now() - KEPT_FOR);
      const line = Buffer.from(`${[...seen, command].join(' ')}\n`);
      writeCacheFile(this.file, [line, script.createCachedData()]);
    });
  }
}

function isPrivate(path: string): boolean {
  const stats = attempt(() => statSync(path));
  return stats !== undefined && stats.uid === process.geteuid?.() && (stats.mode & 0o077) === 0;
}

/** A folder that is yet to be made belongs to the owner of the one that it would be made in. */
function isOwn(folder: string): boolean {
  const stats = attempt(() => statSync(folder));
  return stats ? stats.uid === process.geteuid?.() : folder !== '/' && isOwn(folderOf(folder));
}
