import { dirname } from 'node:path';

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

/** Paths, each with all that is below it. */
export class PathSet {
  private readonly paths = new Set<string>();
  private readonly above = new Set<string>();

  add(paths: readonly string[]): void {
    for (const path of paths) {
      this.paths.add(path);
      for (const folder of foldersAbove(path)) this.above.add(folder);
    }
  }

  readonly overlaps = (path: string): boolean =>
    this.above.has(path) || [path, ...foldersAbove(path)].some((it) => this.paths.has(it));
}
