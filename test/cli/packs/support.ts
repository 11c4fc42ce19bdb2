import * as fs from 'node:fs';
import { dirname, basename, relative } from 'node:path';
import { DERIVED, VAULT } from '../../support/home.js';

export const ARCHIVE = { name: 'old', action: 'archive', match: { olderThan: '5d' } };
export const PACK = { ...ARCHIVE, compress: true };
export const FILES = {
  'SIDE/tool-results/a.txt': 'a large output\n'.repeat(4000),
  'SIDE/subagents/agent-a1.jsonl': '{"type":"user","message":{"role":"user","content":"look for the heron"}}\n',
  'file-history/ID/h@v1': 'a file before its edit\n',
};

export const policy = (home, ...rules) => home.policy({ builtinCleanup: 'leave', rules });

export function placesOf(home, { id, path }) {
  const part = home.path(VAULT, 'default');
  return { pack: `${part}/projects/${basename(dirname(path))}/${id}.tar.br`, note: `${part}/archived/${id}.pack.json` };
}

/** A session of ten days, which no restore has to refresh, after a run that has packed it. */
export function packed(home, options = {}) {
  const session = home.session({ age: 10, files: FILES, ...options });
  const before = withAttributes(home.path('.claude'));
  policy(home, PACK);
  home.ok('apply');
  return { ...session, ...placesOf(home, session), before };
}

/** The mode, mtime and content of each file and link, by its path from the folder. */
export function withAttributes(folder, { precision = 1 } = {}) {
  const paths = fs.readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
  const entries = paths.flatMap((path) => {
    const stats = fs.lstatSync(path);
    if (stats.isDirectory() || DERIVED.test(basename(path))) return [];
    const content = stats.isSymbolicLink() ? fs.readlinkSync(path) : fs.readFileSync(path, 'latin1');
    const mtime = Math.floor(Math.round(stats.mtimeMs) / precision);
    return [[relative(folder, path), { mode: stats.mode, mtime, content }]];
  });
  return Object.fromEntries(entries);
}

export function flipBit(path, at) {
  const bytes = fs.readFileSync(path);
  bytes[at] ^= 4;
  fs.writeFileSync(path, bytes);
}

export const findingsOf = (home, check) => JSON.parse(home.run(`doctor --only ${check} --json`).stdout).findings;
