// Makes a year of use out of a profile's real transcripts, and lets the `cautious` preset pack it.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { copy, remove, transcriptsIn, write } from './files.js';
import { Home } from './home.js';
import { run } from './measure.js';

export const HOUR = 3_600_000;
const YEAR = 365 * 24 * HOUR;
const LEAST_SESSIONS = 3000;
const LEAST_BYTES = 4e9;

const CWD = /(?<="cwd":)"(?:[^"\\]|\\.)*"/g;
const TIMESTAMP = /(?<="timestamp":")\d{4}-[\dT:-]{14}\.\d{3}Z/g;
/** The first eight characters of a UUID, or of the id of an API message or request. */
const ID_START = /[0-9a-f]{8}(?=(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})|(?<="(?:msg|req)_\w{8})\w{8}/g;

/** Each round has ids of its own, or the copies of a transcript would be forks, and their usage would count once. */
const idStartIn = (round, start) => createHash('md5').update(`${round} ${start}`).digest('hex').slice(0, 8);

/** Returns a function that writes the transcript into `profile` again, as if it had ended at `time` in `cwd`. */
function replayer({ id, path }, cwd, profile) {
  const bytes = Buffer.from(readFileSync(path, 'utf8').replace(CWD, () => JSON.stringify(cwd)));
  // One character for each byte, so that a match's index is its place in the buffer.
  const text = bytes.toString('latin1');
  const ids = [...text.matchAll(ID_START)];
  const stamps = [...text.matchAll(TIMESTAMP)].map((match) => ({ at: match.index, was: Date.parse(match[0]) }));
  const end = stamps.reduce((latest, { was }) => Math.max(latest, was), 0);
  const folder = `${profile}/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}`;
  return (round, time) => {
    for (const match of ids) bytes.write(idStartIn(round, match[0]), match.index);
    for (const { at, was } of stamps) bytes.write(new Date(was - end + time).toISOString(), at);
    write(`${folder}/${idStartIn(round, id.slice(0, 8))}${id.slice(8)}.jsonl`, bytes, time);
  };
}

/** Only the larger half of the transcripts is used, since many that are published are recordings of one prompt. */
function writeYear(real, folder) {
  const all = transcriptsIn(real).toSorted((a, b) => b.size - a.size);
  const originals = all.slice(0, Math.ceil(all.length / 2)).toSorted((a, b) => a.id.localeCompare(b.id));
  const bytes = originals.reduce((sum, { size }) => sum + size, 0);
  // A margin, since the new `cwd` may be shorter than the old.
  const rounds = Math.ceil(Math.max(LEAST_SESSIONS / originals.length, (1.02 * LEAST_BYTES) / bytes));
  const projects = [...new Set(originals.map(({ path }) => dirname(path)))];
  const [start, gap] = [Date.now() - YEAR, YEAR / (rounds * originals.length)];
  originals.forEach((original, at) => {
    const cwd = `${folder}/code/p${projects.indexOf(dirname(original.path))}`;
    mkdirSync(cwd, { recursive: true });
    const replay = replayer(original, cwd, `${folder}/profile`);
    for (let round = 0; round < rounds; round++) replay(round, start + (round * originals.length + at) * gap);
  });
}

/** Fills `folder` with `profile`, every session unpacked, `home`, the same after one `apply`, and the projects in `code`. */
export function makeLivedIn(real, folder, cli) {
  remove(folder);
  writeYear(real, folder);
  const home = new Home(`${folder}/home`, cli).setPolicy(readFileSync(`${dirname(cli)}/../presets/cautious.yaml`));
  copy(`${folder}/profile`, home.profile);
  run(home.sessionctl(['apply'], { timeout: HOUR }));
  write(`${folder}/complete`, '');
}
