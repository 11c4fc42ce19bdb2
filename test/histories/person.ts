// What the owner of the home does to it, without the client and without sessionctl.
import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { observe } from '../executor/oracle.js';
import { EXPORTS } from '../executor/oracle-exports.js';
import { rootOf, STATE, VAULT } from '../support/home.js';
import { uuidOf } from '../support/transcripts.js';
import { tempRootIn } from './client.js';

/** A folder that a policy declares as a profile, and in which the client never runs. */
export const SYNCED_FOLDER = 'Dropbox';

/** Where a machine sees the other's backup. The oracle lets nothing in it change. */
export const THEIRS = 'Theirs';

const NEVER_A_SESSION = uuidOf('never a session');

/** A person's files in a profile, which only look like the client's. */
export const LOOK_ALIKES = [
  `notes/${NEVER_A_SESSION}.md`,
  `photos/${NEVER_A_SESSION}/beach.jpg`,
  'backups/taxes.tar.gz',
  'plans/house.pdf',
  'plans/Next year.md',
  'todos/shopping.txt',
  'shell-snapshots/notes.txt',
  'usage-data/mine.csv',
];

/** In the synced folder, not even the client's own forms of name are the client's. */
const SYNCED_FILES = [...LOOK_ALIKES, 'plans/new-garden-shed.md', `debug/${NEVER_A_SESSION}.txt`, 'logs/diary.txt'];

const LONG_AGO = 400;

/** Copies as `cp -a` does between two machines: the mtimes stay, and the hard links do not. */
export const copyTree = (from, to) => fs.cpSync(from, to, { recursive: true, preserveTimestamps: true });

export class Person {
  /** By path, what each former home holds: nothing, or what it had when it was copied. */
  formerHomes = new Map();
  /** Each move of a project, as paths from the home. */
  moves = [];

  constructor(home, temp) {
    Object.assign(this, { home, temp });
  }

  saveFiles({ profile, files }) {
    this.#save(rootOf(profile), files);
    // Profiles that sessionctl does not know share the temp root.
    this.#save(tempRootIn(this.temp), [`-srv-elsewhere/${NEVER_A_SESSION}/images/1.png`]);
    this.#save('.cache/claude-cli-nodejs', ['-srv-elsewhere/mcp-logs-notes/mine.txt']);
  }

  fillSyncedFolder() {
    if (!this.home.exists(SYNCED_FOLDER)) this.#save(SYNCED_FOLDER, SYNCED_FILES);
  }

  /** Takes the synced folder's disk away, which leaves its mount point. */
  unplug() {
    fs.renameSync(this.home.path(SYNCED_FOLDER), `${dirname(this.home.dir)}/unplugged`);
    this.home.mkdir(SYNCED_FOLDER);
  }

  deleteProject({ project }) {
    this.home.mkdir('code/another');
    fs.rmSync(this.home.path(project), { recursive: true, force: true });
  }

  /** Into another folder under its name, or to a new name where it is. */
  moveProject({ project, renames }) {
    const { home, moves } = this;
    if (!home.exists(project)) return;
    const to = renames ? `${project}-${moves.length}` : `work-${moves.length}/${basename(project)}`;
    for (const folder of ['code/another', dirname(to)]) home.mkdir(folder);
    fs.renameSync(home.path(project), home.path(to));
    moves.push({ from: project, to, renames });
  }

  editExport({ pick }) {
    const { home } = this;
    const names = home.exists(EXPORTS) ? fs.readdirSync(home.path(EXPORTS)).filter((it) => it.endsWith('.md')) : [];
    if (names.length > 0) fs.appendFileSync(home.path(EXPORTS, names[pick % names.length]), 'a note of my own\n');
  }

  losePackNote({ pick }) {
    const { home } = this;
    const paths = home.exists(VAULT) ? fs.readdirSync(home.path(VAULT), { recursive: true }) : [];
    const notes = paths.filter((path) => path.endsWith('.pack.json')).sort();
    if (notes.length > 0) home.remove(`${VAULT}/${notes[pick % notes.length]}`);
  }

  loseState() {
    fs.rmSync(this.home.path(STATE), { recursive: true, force: true });
  }

  breakLinks({ profile }) {
    const root = this.home.path(rootOf(profile));
    if (!fs.existsSync(root)) return;
    copyTree(root, `${root}.new`);
    fs.rmSync(root, { recursive: true });
    fs.renameSync(`${root}.new`, root);
  }

  moveHome({ copy }) {
    const { home } = this;
    const [from, to] = [home.dir, `${dirname(home.dir)}/user${this.formerHomes.size + 1}`];
    (copy ? copyTree : fs.renameSync)(from, to);
    home.dir = to;
    this.formerHomes.set(from, this.contentsOf(from));
  }

  contentsOf(folder) {
    return fs.existsSync(folder) ? [...observe({ dir: folder }).files] : undefined;
  }

  #save(folder, files) {
    for (const file of files) this.home.write(`${folder}/${file}`, `my own ${file}\n`, LONG_AGO);
  }
}
