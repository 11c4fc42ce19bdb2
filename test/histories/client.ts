// Claude Code, as far as a store can tell: it writes, resumes, forks, and cleans up by mtime.
import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { PROFILES } from '../properties/random-rules.js';
import { rootOf } from '../support/home.js';
import { DAY, jsonl, message, uuidOf } from '../support/transcripts.js';

const entriesOf = (folder) =>
  fs.existsSync(folder)
    ? fs
        .readdirSync(folder)
        .sort()
        .map((name) => `${folder}/${name}`)
    : [];

export class Client {
  /** What each id was started with. */
  sessions = new Map();
  /** Every transcript that a profile has had, by path. */
  #seen = new Map();
  #serial = 0;

  constructor(home) {
    this.home = home;
  }

  transcripts() {
    return PROFILES.flatMap((profile) =>
      entriesOf(this.home.path(rootOf(profile), 'projects'))
        .flatMap(entriesOf)
        .filter((path) => path.endsWith('.jsonl'))
        .map((path) => ({ ...this.sessions.get(basename(path, '.jsonl')), profile, path })),
    );
  }

  pick(number, among = this.transcripts()) {
    return among[number % among.length];
  }

  write({ profile, project, age, turns, named, entrypoint, sideFiles, memory }) {
    const name = named ? 'a name' : undefined;
    const { id, path, context } = this.home.session({ profile, project, age, turns, name, entrypoint });
    this.sessions.set(id, { id, project, named, context });
    if (sideFiles) this.#writeSideFiles({ id, path, profile }, age);
    if (memory) this.home.write(`${dirname(path)}/memory/MEMORY.md`, `- a fact from ${profile}\n`, age);
  }

  resume({ pick, sideFiles }) {
    const transcript = this.pick(pick);
    if (!transcript) return;
    this.home.resume(transcript, `turn ${this.#serial++}`, 0);
    if (sideFiles) this.#writeSideFiles(transcript, 0);
  }

  /** A fork has no side folder, and points into its parent's. */
  fork({ pick }) {
    const parent = this.pick(pick);
    if (!parent) return;
    const id = uuidOf(`fork ${this.#serial++}`);
    const context = { ...parent.context, id, time: this.home.now };
    const pointers = entriesOf(`${dirname(parent.path)}/${parent.id}/tool-results`).map((path) =>
      message('user', [{ type: 'tool_result', content: `Full output saved to: ${path}` }], { ...context, key: path }),
    );
    const prompt = message('user', 'go on from there', { ...context, key: 'fork' });
    this.home.write(`${dirname(parent.path)}/${id}.jsonl`, jsonl([prompt, ...pointers]));
    this.sessions.set(id, { id, project: parent.project, named: false, context });
  }

  /** A client whose transcript has gone from under it starts a stub in its place. */
  startAfresh({ pick }) {
    const gone = [...this.#seen.values()].filter(({ path }) => !fs.existsSync(path));
    const transcript = this.pick(pick, gone);
    if (!transcript) return;
    this.home.write(transcript.path, '');
    this.home.resume(transcript, `turn ${this.#serial++}`, 0);
  }

  /** `days` stands for a project's settings, which override the profile's. */
  cleanup({ profile, days }) {
    const root = this.home.path(rootOf(profile));
    const settings = fs.existsSync(`${root}/settings.json`) ? JSON.parse(this.home.read(`${root}/settings.json`)) : {};
    const limit = this.home.now - (days ?? settings.cleanupPeriodDays ?? 30) * DAY;
    const isOld = (path) => fs.statSync(path).mtimeMs < limit;
    const inProjects = entriesOf(`${root}/projects`).flatMap(entriesOf);
    const folders = inProjects.filter((path) => !path.includes('.jsonl')).map((side) => `${side}/tool-results`);
    const sideFiles = [...folders, ...entriesOf(`${root}/file-history`), ...entriesOf(`${root}/tasks`)].flatMap(
      entriesOf,
    );
    for (const path of sideFiles.filter(isOld)) fs.rmSync(path);
    for (const path of inProjects.filter((it) => it.endsWith('.jsonl') && isOld(it)))
      for (const doomed of [path, path.replace(/\.jsonl$/, '')]) fs.rmSync(doomed, { recursive: true, force: true });
  }

  remember() {
    for (const transcript of this.transcripts()) this.#seen.set(transcript.path, transcript);
  }

  #writeSideFiles({ id, path, profile }, age) {
    const serial = this.#serial++;
    const root = rootOf(profile);
    this.home.write(`${dirname(path)}/${id}/tool-results/r${serial}.txt`, `result ${serial}.`, age);
    this.home.write(`${root}/file-history/${id}/v${serial}`, `checkpoint ${serial}.`, age);
    // The client replaces a task's file whenever the task changes.
    fs.rmSync(this.home.path(root, `tasks/${id}/1.json`), { force: true });
    this.home.write(`${root}/tasks/${id}/1.json`, `{"revision":${serial}}`, age);
  }
}
