// A year of steady use under the `cautious` preset, beside what Claude Code's own cleanup would leave.
import { execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { remove, write } from '../files.js';
import { run } from '../measure.js';
import { realShaped } from '../stores.js';
import { times } from '../table.js';

const DAY = 86_400_000;
/** The client's default period. The store's sessions are dealt out over this many days, again and again. */
const MONTH = 30;
const NIGHTS = 365;
/** `apply` runs on every fifth night. */
const STEP = 5;

const digestOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
const blocksOf = ({ blocks }) => blocks * 512;

/** As `du` counts: whole blocks, folders too, and a hard link once. */
function diskUnder(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((name) => lstatSync(`${folder}/${name}`));
  return [...new Map(entries.map((it) => [it.ino, it])).values()].reduce((sum, it) => sum + blocksOf(it), 0);
}

/** Where the work goes on. At each step a project is renamed, moved or deleted, and a worktree replaces the last one. */
class Projects {
  constructor(home, count) {
    this.home = home;
    this.folders = Array.from({ length: count }, (_, at) => `${home.dir}/code/p${at}`);
    this.repository = `${home.dir}/code/shop`;
    for (const folder of [...this.folders, this.repository, `${home.dir}/work`]) mkdirSync(folder, { recursive: true });
    this.git('init');
    this.git('commit', '--allow-empty', '-m', 'First');
  }

  git(...args) {
    const author = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
    execFileSync('git', [...author, ...args], { cwd: this.repository, env: this.home.env, stdio: 'ignore' });
  }

  change(step) {
    const at = step % this.folders.length;
    const [from, { dir }] = [this.folders[at], this.home];
    const [renamed, moved, startedAnew] = [
      `${from}-${step}`,
      `${dir}/work/${basename(from)}`,
      `${dir}/code/new-${step}`,
    ];
    const to = [renamed, moved, startedAnew][step % 3];
    if (to === startedAnew) remove(from);
    else renameSync(from, to);
    mkdirSync(to, { recursive: true });
    this.folders[at] = to;

    if (this.worktree) this.git('worktree', 'remove', this.worktree);
    this.worktree = `${this.repository}-${step}`;
    this.git('worktree', 'add', this.worktree);
  }
}

/** Writes a transcript again under a new id, as if it had ended at `time` in `cwd`. */
function liveAgain(home, original, cwd, time) {
  const id = randomUUID();
  const text = readFileSync(original.path, 'utf8');
  const stamps = /(?<="timestamp":")[\dT:.-]+Z/g;
  const end = [...text.matchAll(stamps)].reduce((latest, [stamp]) => Math.max(latest, Date.parse(stamp)), 0);
  const moved = text
    .replaceAll(original.id, id)
    .replace(/(?<="cwd":)"(?:[^"\\]|\\.)*"/g, () => JSON.stringify(cwd))
    .replace(stamps, (stamp) => new Date(Date.parse(stamp) - end + time).toISOString());
  const path = `${home.profile}/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${id}.jsonl`;
  write(path, moved, time);
  return {
    id,
    path,
    time,
    digest: digestOf(moved),
    disk: blocksOf(lstatSync(path)),
  };
}

function year(bench) {
  const { sessions, label } = bench.store(realShaped(250));
  const originalFolders = [...new Set(sessions.map(({ path }) => basename(dirname(path))))];
  const home = bench.emptyHome().setPolicy(readFileSync(`${dirname(bench.options.cli)}/../presets/cautious.yaml`));

  const start = Date.now();
  const projects = new Projects(home, originalFolders.length);
  const lived = [];
  /** The profile's size at the end of each quarter. */
  const quarters = [];
  let last;
  for (let night = 1; night <= NIGHTS; night++) {
    if (night % STEP === 1) projects.change((night - 1) / STEP);
    sessions.forEach((original, at) => {
      if (at % MONTH !== night % MONTH) return;
      const own = projects.folders[originalFolders.indexOf(basename(dirname(original.path)))];
      lived.push(liveAgain(home, original, at % 7 === 0 ? projects.worktree : own, start + (night - 0.5) * DAY));
    });
    if (night % STEP === 0) last = run(home.onNight(night, ['apply']));
    if (night % (3 * MONTH) === 0) quarters.push(diskUnder(home.profile));
  }
  const ours = diskUnder(home.dir);
  const alone = lived.filter(({ time }) => time > start + (NIGHTS - MONTH) * DAY).reduce((sum, it) => sum + it.disk, 0);

  const archived = lived.filter(({ path }) => !lstatSync(path, { throwIfNoEntry: false }));
  for (let at = 0; at < archived.length; at += 500)
    run(home.onNight(NIGHTS, ['restore', ...archived.slice(at, at + 500).map(({ id }) => id)]));
  const lost = lived.filter(({ path, digest }) => digestOf(readFileSync(path)) !== digest);
  if (lost.length > 0) throw new Error(`${lost.length} sessions came back with other bytes`);
  remove(home.dir);

  const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;
  return {
    work: `the last night of a year under \`cautious\`; each month ${label}; all ${lived.length.toLocaleString('en')} came back; the profile by quarter: ${quarters.map(megabytes).join(', ')}`,
    ...last,
    rounds: 1,
    ratio: `${megabytes(ours)}, ${times(ours / alone)} the disk of the client alone (${megabytes(alone)})`,
  };
}

export const YEAR_ROWS = [{ name: 'year', onlyByName: true, measure: year }];
