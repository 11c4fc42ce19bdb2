// The profiles that are measured: generated ones, which are kept between runs, or a copy of a given one.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { copy, firstValue, remove, transcriptsIn, write } from './files.js';
import { writeCrowded, writeGiant, writeOrdinary } from './generator/profiles.js';
import { loadText } from './generator/text.js';

export const RARE_WORD = 'zanzibar';
export const COMMON_WORD = 'error';

const WEEK = 7 * 86_400_000;
/** Of a given profile only these are copied: no settings, and no credentials. */
const SESSION_DATA = ['projects', 'file-history', 'session-env', 'tasks', 'todos', 'plans', 'history.jsonl'];

export const fingerprint = (text) => createHash('sha256').update(text).digest('hex').slice(0, 8);

const GENERATOR = new URL('generator/', import.meta.url);
const GENERATOR_VERSION = fingerprint(
  readdirSync(GENERATOR)
    .map((name) => readFileSync(new URL(name, GENERATOR)))
    .join(),
);

export const realShaped = (sessions) => ({ name: `real-${sessions}`, make: writeOrdinary, sessions, meanSize: 5e5 });
/** Shorter sessions, so that every command can be timed on thousands of them. */
export const light = (sessions) => ({ name: `light-${sessions}`, make: writeOrdinary, sessions, meanSize: 5e4 });
export const CROWDED = { name: 'crowded', make: writeCrowded, sessions: 100_000 };
export const GIANT = { name: 'giant', make: writeGiant, size: 5e9 };

/** Gives a search the same work on any store: one session in fifty says the word. */
function plantRareWord(profile) {
  for (const { id, path } of transcriptsIn(profile).filter((_, at) => at % 50 === 0)) {
    const record = {
      parentUuid: null,
      isSidechain: false,
      type: 'user',
      message: { role: 'user', content: `Does it work in ${RARE_WORD.toUpperCase()}?` },
      uuid: randomUUID(),
      timestamp: firstValue(path, 'timestamp'),
      cwd: firstValue(path, 'cwd'),
      sessionId: id,
    };
    write(path, `${JSON.stringify(record)}\n`, statSync(path).mtimeMs, 'a');
  }
}

export class Store {
  constructor(folder) {
    this.folder = folder;
    this.profile = `${folder}/profile`;
    this.sessions = transcriptsIn(this.profile);
    if (this.sessions.length === 0) throw new Error('the store has no session');
    const megabytes = Math.round(this.sessions.reduce((sum, { size }) => sum + size, 0) / 1e6);
    this.label = `${this.sessions.length.toLocaleString('en')} sessions, ${megabytes.toLocaleString('en')} MB`;
  }

  /** The folder of the project with the most sessions. */
  busiestProject() {
    const counts = new Map();
    for (const { path } of this.sessions) counts.set(dirname(path), (counts.get(dirname(path)) ?? 0) + 1);
    const busiestFirst = this.sessions.toSorted((a, b) => counts.get(dirname(b.path)) - counts.get(dirname(a.path)));
    return firstValue(busiestFirst.find(({ path }) => firstValue(path, 'cwd')).path, 'cwd');
  }

  /** The sessions from the median size upwards. */
  typicalSessions = () => this.sessions.toSorted((a, b) => a.size - b.size).slice(this.sessions.length >> 1);
}

let text;

/** A store is generated again when the generator has changed, or after a week, when its sessions have aged. */
export function generatedStore(keep, recipe) {
  const folder = `${keep}/${recipe.name}`;
  const stamp = `${folder}/made-by-${GENERATOR_VERSION}`;
  if (!existsSync(stamp) || Date.now() - statSync(stamp).mtimeMs > WEEK) {
    const start = performance.now();
    remove(folder);
    recipe.make(folder, (text ??= loadText()), recipe);
    plantRareWord(`${folder}/profile`);
    write(stamp, '');
    console.error(`Generated ${folder} in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  return new Store(folder);
}

export function copiedStore(original, folder) {
  mkdirSync(`${folder}/profile`, { recursive: true });
  for (const name of SESSION_DATA.filter((it) => existsSync(`${original}/${it}`))) {
    copy(`${original}/${name}`, `${folder}/profile/${name}`);
  }
  plantRareWord(`${folder}/profile`);
  return new Store(folder);
}
