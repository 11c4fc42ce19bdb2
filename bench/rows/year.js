// A year of steady use under the `cautious` preset, beside what Claude Code's own cleanup would leave.
import { createHash, randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { remove, write } from '../files.js';
import { run } from '../measure.js';
import { realShaped } from '../stores.js';
import { judged, times } from '../table.js';

const DAY = 86_400_000;
/** The client's default period. The store's sessions are dealt out over this many days, again and again. */
const MONTH = 30;
const NIGHTS = 365;
const SHIFT_CLOCK = fileURLToPath(new URL('../../test/support/shift-clock.js', import.meta.url));

const digestOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
const blocksOf = ({ blocks }) => blocks * 512;

/** As `du` counts: whole blocks, folders too, and a hard link once. */
function diskUnder(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((name) => lstatSync(`${folder}/${name}`));
  return [...new Map(entries.map((it) => [it.ino, it])).values()].reduce((sum, it) => sum + blocksOf(it), 0);
}

/** Writes a transcript again under a new id, as if it had ended at `time` in a project of this home. */
function liveAgain(home, original, project, time) {
  const [id, cwd] = [randomUUID(), `${home.dir}/code/${project}`];
  const text = readFileSync(original.path, 'utf8');
  const stamps = /(?<="timestamp":")[\dT:.-]+Z/g;
  const end = [...text.matchAll(stamps)].reduce((latest, [stamp]) => Math.max(latest, Date.parse(stamp)), 0);
  const moved = text
    .replaceAll(original.id, id)
    .replace(/(?<="cwd":)"(?:[^"\\]|\\.)*"/g, () => JSON.stringify(cwd))
    .replace(stamps, (stamp) => new Date(Date.parse(stamp) - end + time).toISOString());
  const path = `${home.profile}/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${id}.jsonl`;
  mkdirSync(cwd, { recursive: true });
  write(path, moved, time);
  return { id, path, time, digest: digestOf(moved), disk: blocksOf(lstatSync(path)) };
}

function year(bench) {
  const { sessions, label } = bench.store(realShaped(250));
  const projects = [...new Set(sessions.map(({ path }) => basename(dirname(path))))];
  const home = bench.emptyHome().setPolicy(readFileSync(`${dirname(bench.options.cli)}/../presets/cautious.yaml`));
  const onNight = (night, args) =>
    home.nodeJob(['--import', SHIFT_CLOCK, home.cli, ...args], {
      env: { ...home.env, SHIFT_CLOCK_MS: `${night * DAY}` },
    });

  const start = Date.now();
  const lived = [];
  let last;
  for (let night = 1; night <= NIGHTS; night++) {
    for (const original of sessions.filter((_, at) => at % MONTH === night % MONTH)) {
      const project = `p${projects.indexOf(basename(dirname(original.path)))}`;
      lived.push(liveAgain(home, original, project, start + (night - 0.5) * DAY));
    }
    last = run(onNight(night, ['apply']));
  }
  const ours = diskUnder(home.dir);
  const alone = lived.filter(({ time }) => time > start + (NIGHTS - MONTH) * DAY).reduce((sum, it) => sum + it.disk, 0);

  const archived = lived.filter(({ path }) => !lstatSync(path, { throwIfNoEntry: false }));
  for (let at = 0; at < archived.length; at += 500)
    run(onNight(NIGHTS, ['restore', ...archived.slice(at, at + 500).map(({ id }) => id)]));
  const lost = lived.filter(({ path, digest }) => digestOf(readFileSync(path)) !== digest);
  if (lost.length > 0) throw new Error(`${lost.length} sessions came back with other bytes`);
  remove(home.dir);

  const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;
  return {
    work: `the last night of a year under \`cautious\`; each month ${label}; all ${lived.length.toLocaleString('en')} came back`,
    ...last,
    rounds: 1,
    ratio: `${megabytes(ours)}, ${times(ours / alone)} the disk of the client alone (${megabytes(alone)})`,
    target: judged('at most 3×', ours / alone <= 3),
  };
}

export const YEAR_ROWS = [{ name: 'year', onlyByName: true, measure: year }];
