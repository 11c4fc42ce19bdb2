// File helpers that the generator and the rows share.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';

export function write(path, content, time = Date.now(), flag = 'w') {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content, { flag });
  fs.utimesSync(path, time / 1000, time / 1000);
}

export const remove = (path) => fs.rmSync(path, { recursive: true, force: true });

/** Follows links, so that nothing done to the copy can reach the original through one. */
export function copy(from, to) {
  fs.mkdirSync(dirname(to), { recursive: true });
  execFileSync('cp', ['-RLp', from, to]);
}

export function bytesUnder(folder) {
  const entries = fs.readdirSync(folder, { recursive: true }).map((name) => fs.lstatSync(`${folder}/${name}`));
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

/** The sessions of a profile, as `{ id, path, size }`. */
export function transcriptsIn(profile) {
  const projects = fs.readdirSync(`${profile}/projects`, { withFileTypes: true }).filter((it) => it.isDirectory());
  return projects.flatMap(({ name: project }) =>
    fs
      .readdirSync(`${profile}/projects/${project}`)
      .filter((name) => /^[0-9a-f-]{36}\.jsonl$/.test(name))
      .map((name) => `${profile}/projects/${project}/${name}`)
      .map((path) => ({ id: basename(path, '.jsonl'), path, size: fs.statSync(path).size })),
  );
}

/** The first value of a key in a transcript's first megabyte. */
export function firstValue(path, key) {
  const [start, file] = [Buffer.alloc(2 ** 20), fs.openSync(path)];
  const length = fs.readSync(file, start);
  fs.closeSync(file);
  const found = new RegExp(`"${key}":("(?:[^"\\\\]|\\\\.)*")`).exec(start.toString('utf8', 0, length));
  return found ? JSON.parse(found[1]) : undefined;
}
