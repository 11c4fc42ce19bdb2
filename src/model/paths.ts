/** The home at the start of a path of Linux, macOS or, with forward slashes, Windows. */
export const ANY_HOME = /^(?:(?:\/var)?\/home|\/Users|[A-Za-z]:\/Users)\/[^/]+|^\/root(?=\/|$)/;

export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/');
}

/** A path in the folder `from`, as it is in the folder `to`. Any other path stays. */
export function rebase(path: string, from: string, to: string): string {
  if (from === to || !isWithin(path, from)) return path;
  return `${to}/${path.slice(from.length)}`.replace(/\/+/g, '/').replace(/(?<=.)\/$/, '');
}

export function abbreviateHome(path: string, home: string): string {
  return home !== '/' && isWithin(path, home) ? `~${path.slice(home.length)}` : path;
}

export function expandHome(path: string, home: string): string {
  return isWithin(path, '~') ? `${home}${path.slice(1)}` : path;
}

/** The folders of a glob that come before its first wildcard. */
export function plainStartOf(pattern: string): string {
  return pattern.replace(/(?:^|\/)[^/]*[*?[{\\].*/s, '');
}

export function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

/** One word of a POSIX shell command. */
export function shellQuote(word: string): string {
  return /^[\w@+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export const PACK_SUFFIX = '.tar.br';
/** A sync tool may put its mark of a conflict between the two extensions. */
const PACK_ENDING = '.br';

export const isPackPath = (path: string): boolean => path.endsWith(PACK_ENDING);

/** A file in a pack has a path as if the pack were a folder. */
export const pathInPack = (pack: string, name: string): string => `${pack}/${name}`;

/** Each way to read the path as a pack and a name in it. Only the disk tells a pack from a folder with such a name. */
export function splitsOf(path: string): { pack: string; name: string }[] {
  const splits = [];
  for (let at = path.indexOf(`${PACK_ENDING}/`); at >= 0; at = path.indexOf(`${PACK_ENDING}/`, at + 1)) {
    const end = at + PACK_ENDING.length;
    splits.push({ pack: path.slice(0, end), name: path.slice(end + 1) });
  }
  return splits;
}

/** Whether the path is one of the trees, or lies in one. */
export function isWithinAny(path: string, trees: ReadonlySet<string>): boolean {
  return trees.has(path) || (path !== '/' && isWithinAny(folderOf(path), trees));
}
