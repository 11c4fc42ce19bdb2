import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

export const MARKUP_PROJECT = `code/<img src=x onerror=alert(1)>&"'{b}$&`;
export const MARKUP_TITLE = '</script><script>alert(2)</script><!-- <b>bold</b>';

/** Writes the page, and gives the data that is in it. */
export function overviewOf(home, flags = [], options = {}) {
  home.ok(['report', '--html', 'report.html', ...flags], options);
  return JSON.parse(/id="overview">(.*?)<\/script>/.exec(home.read('report.html'))[1]);
}

/** The lengths of all files below the folders, with each inode once. */
export function bytesBelow(home, ...folders) {
  const sizes = new Map();
  const visit = (path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of readdirSync(path)) visit(join(path, name));
    else if (stats) sizes.set(stats.ino, stats.size);
  };
  for (const folder of folders) visit(home.path(folder));
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}
