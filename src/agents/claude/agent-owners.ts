import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { folderOf, lastSegment } from '../../model/paths.js';
import { Cache, versionOf } from '../../system/cache.js';
import { linesOf, parseLine } from '../json-lines.js';
import { textIn } from './transcript/records.js';

/** Finds the session that an old-style `agent-*.jsonl` belongs to. */
export class AgentOwners {
  private readonly cache: Cache<[version: string, id: string | null]>;

  constructor(cacheDir: string) {
    this.cache = new Cache(`${cacheDir}/agents`);
  }

  readonly ownerOf = (file: FileInfo): string | undefined => {
    const [folder, name] = [folderOf(file.path), lastSegment(file.path)];
    const [version, known] = this.cache.get(folder, name) ?? [];
    if (version === versionOf(file)) return known ?? undefined;
    const id = attempt(() => recordedId(file.path));
    if (id !== undefined) this.cache.set(folder, name, [versionOf(file), id]);
    return id ?? undefined;
  };

  save(): void {
    this.cache.save();
  }
}

function recordedId(path: string): string | null {
  for (const line of linesOf(path)) {
    const id = textIn(parseLine(line) ?? {}, 'sessionId');
    if (id !== undefined) return /^[0-9a-f-]{36}$/.test(id) ? id : null;
  }
  return null;
}
