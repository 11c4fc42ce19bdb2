// Claude Code, as far as a store can tell: it writes, resumes, forks, plans, moves sessions, and cleans up by mtime.
// Each file that it writes has a text of its own, and is entered in the ledger from which the oracle knows it.
import * as fs from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { PROFILES, PROJECTS } from '../planner/properties/random-rules.js';
import { rootOf } from '../support/home.js';
import { DAY, exchanges, folderOf, jsonl, message, uuidOf } from '../support/transcripts.js';
import { type } from '../support/typed-prompts.js';

export const WORKTREE = /\/\.claude\/worktrees\/[^/]+$/;
/** Where the sessions ran that came over from another machine. */
const OTHER_HOME = '/Users/alice';

const entriesOf = (folder) =>
  fs.existsSync(folder)
    ? fs
        .readdirSync(folder)
        .sort()
        .map((name) => `${folder}/${name}`)
    : [];

export const recordsIn = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Each folder that the client has filed a transcript under, oldest first. */
export function foldersIn(text) {
  const records = recordsIn(text);
  return [records.find(({ cwd }) => cwd).cwd, ...records.flatMap(({ relocatedCwd }) => relocatedCwd ?? [])];
}

const projectOf = (folder) => PROJECTS.find((project) => folder.replace(WORKTREE, '').endsWith(`/${project}`));

/** The projects that a transcript has been in, as paths from whichever home it was. */
export const projectsIn = (text) => foldersIn(text).map(projectOf);

/** Like the client's: words of the prompt, then two random ones. */
const slugOf = (serial) => `plan-step-${serial}-mellow-haven`;

export const tempRootIn = (temp) => `${temp}/claude-${process.getuid()}`;

export class Client {
  /** By id, what the session's records have in common. */
  #contexts = new Map();
  /** The plan that each slug names. */
  #plans = new Map();
  /** Every transcript that a profile has had, by its path from the home. */
  #seen = new Map();
  #serial = 0;
  /** The uuid of every message so far. */
  messages = new Set();

  constructor(home, temp) {
    Object.assign(this, { home, temp });
  }

  /** Makes this the client of another machine, which can continue the first one's sessions. */
  join(first) {
    [this.#contexts, this.#plans, this.#serial] = [first.#contexts, first.#plans, 1000];
  }

  transcripts() {
    return PROFILES.flatMap((profile) =>
      entriesOf(this.home.path(rootOf(profile), 'projects'))
        .flatMap(entriesOf)
        .filter((path) => path.endsWith('.jsonl'))
        .map((path) => ({ id: basename(path, '.jsonl'), profile, path, text: this.home.read(path) })),
    );
  }

  /** Of every session so far, wherever it is now. */
  ids() {
    return [...this.#contexts.keys()];
  }

  pick(number, among = this.transcripts()) {
    return among[number % among.length];
  }

  /** `where` is `worktree`, `other machine`, or left out for the project's own folder. */
  write({ profile, project, where, age, turns, named, entrypoint, sideFiles, plan, memory }) {
    const { home } = this;
    const serial = this.#serial++;
    const id = uuidOf(`session ${serial}`);
    const originalCwd = home.mkdir(project);
    let cwd = where === 'other machine' ? `${OTHER_HOME}/${project}` : originalCwd;
    if (where === 'worktree') cwd = home.mkdir(`${project}/.claude/worktrees/fix-${serial}`);
    const context = { id, entrypoint, ...(plan && { slug: slugOf(serial) }) };
    this.#contexts.set(id, context);

    const prompts = Array.from({ length: turns }, (_, at) => `prompt ${at + 1}`);
    const worktreeSession = { originalCwd, worktreePath: cwd };
    const records = [
      ...(where === 'worktree' ? [{ type: 'worktree-state', worktreeSession, sessionId: id }] : []),
      ...exchanges(prompts, { ...context, cwd, time: home.now - age * DAY }),
      ...(named ? [{ type: 'custom-title', customTitle: 'a name', sessionId: id }] : []),
    ];
    const path = this.#pathFor({ id, profile }, cwd);
    this.home.writeAsClient(path, jsonl(records), 'transcript', id, age);
    home.mkdir(`${dirname(path)}/memory`);
    type(home, { id, cwd }, prompts[0], { profile, age, paste: sideFiles ? `paste ${serial}.` : undefined });
    if (sideFiles) this.#writeSideFiles({ id, path, profile }, age);
    if (plan) {
      this.#plans.set(context.slug, `# Plan ${serial}\n`);
      this.home.writeAsClient(
        `${rootOf(profile)}/plans/${context.slug}.md`,
        this.#plans.get(context.slug),
        'side file',
        id,
        age,
      );
    }
    if (memory) home.write(`${dirname(path)}/memory/MEMORY.md`, `- a fact from ${profile}\n`, age);
  }

  resume({ pick, sideFiles }) {
    const transcript = this.pick(pick);
    if (!transcript) return;
    this.#append(transcript.path, this.#turnOf(transcript));
    const { id, profile, text } = transcript;
    type(this.home, { id, cwd: foldersIn(text).at(-1) }, 'go on', { profile, age: 0 });
    if (sideFiles) this.#writeSideFiles(transcript, 0);
  }

  /** A fork has no side folder, and points into its parent's. It records its parent's slug, or a new one with no plan. */
  fork({ pick, sharesPlan }) {
    const parent = this.pick(pick);
    if (!parent) return;
    const serial = this.#serial++;
    const id = uuidOf(`fork ${serial}`);
    const { slug, entrypoint } = this.#contexts.get(parent.id);
    this.#contexts.set(id, { id, entrypoint, slug: sharesPlan ? slug : slugOf(serial) });
    if (sharesPlan && this.#plans.has(slug)) this.home.ledger.enter(this.#plans.get(slug), 'side file', id);

    const context = { ...this.#contexts.get(id), cwd: foldersIn(parent.text).at(-1), time: this.home.now };
    const pointers = entriesOf(`${dirname(parent.path)}/${parent.id}/tool-results`).map((path) =>
      message('user', [{ type: 'tool_result', content: `Full output saved to: ${path}` }], { ...context, key: path }),
    );
    const prompt = message('user', 'go on from there', { ...context, key: 'fork' });
    this.home.writeAsClient(`${dirname(parent.path)}/${id}.jsonl`, jsonl([prompt, ...pointers]), 'transcript', id);
  }

  /** `/cd` */
  changeFolder({ pick, project }) {
    const transcript = this.pick(pick);
    if (transcript) this.#relocate(transcript, this.home.mkdir(project));
  }

  leaveWorktree({ pick }) {
    const folderOfLast = ({ text }) => foldersIn(text).at(-1);
    const transcript = this.pick(
      pick,
      this.transcripts().filter((it) => WORKTREE.test(folderOfLast(it))),
    );
    if (!transcript) return;
    const worktree = folderOfLast(transcript);
    const repository = this.home.mkdir(projectOf(worktree));
    fs.rmSync(repository + WORKTREE.exec(worktree)[0], { recursive: true, force: true });
    this.#relocate(transcript, repository, [
      { type: 'worktree-state', worktreeSession: null, sessionId: transcript.id },
    ]);
  }

  /** A client whose transcript has gone from under it starts a stub in its place. */
  startAfresh({ pick }) {
    const present = this.transcripts();
    const isGone = ([, { id, profile }]) => !present.some((it) => it.id === id && it.profile === profile);
    const [path, transcript] = this.pick(pick, [...this.#seen].filter(isGone)) ?? [];
    if (transcript) this.home.writeAsClient(path, jsonl(this.#turnOf(transcript)), 'transcript', transcript.id);
  }

  /** As a person does with `cp`, or a program that syncs folders: only the transcript, and only where the id is new. */
  copyByHand({ pick, to }) {
    const { id, path } = this.pick(pick) ?? {};
    if (!path || this.transcripts().some((it) => it.id === id && it.profile === to)) return;
    const copy = this.home.path(rootOf(to), 'projects', basename(dirname(path)), basename(path));
    fs.cpSync(path, copy, { preserveTimestamps: true });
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
    const plans = entriesOf(`${root}/plans`).filter((path) => path.endsWith('.md'));
    for (const path of [...sideFiles, ...plans].filter(isOld)) fs.rmSync(path);
    for (const path of inProjects.filter((it) => it.endsWith('.jsonl') && isOld(it)))
      for (const doomed of [path, path.replace(/\.jsonl$/, '')]) fs.rmSync(doomed, { recursive: true, force: true });
  }

  remember() {
    for (const transcript of this.transcripts()) {
      this.#seen.set(relative(this.home.dir, transcript.path), transcript);
      for (const [uuid] of transcript.text.matchAll(/"uuid":"[^"]+"/g)) this.messages.add(uuid);
    }
  }

  #pathFor({ id, profile }, cwd) {
    return this.home.path(rootOf(profile), 'projects', folderOf(cwd), `${id}.jsonl`);
  }

  #turnOf({ id, text }) {
    const context = { ...this.#contexts.get(id), cwd: foldersIn(text).at(-1), time: this.home.now };
    return exchanges([`turn ${this.#serial++}`], context);
  }

  /** The transcript and its side folder are renamed, so a hard link to either lives on. */
  #relocate(transcript, relocatedCwd, records = []) {
    const { id, path } = transcript;
    const to = this.#pathFor(transcript, relocatedCwd);
    const [side, newSide] = [path, to].map((it) => it.replace(/\.jsonl$/, ''));
    // What the client does when the new place is taken has not been observed.
    if (fs.existsSync(to) || fs.existsSync(newSide)) return;
    this.home.mkdir(dirname(to));
    fs.renameSync(path, to);
    if (fs.existsSync(side)) fs.renameSync(side, newSide);
    this.#append(to, [{ type: 'relocated', sessionId: id, relocatedCwd }, ...records]);
  }

  #append(path, records) {
    fs.appendFileSync(path, jsonl(records));
    this.home.age(path, 0);
  }

  #writeSideFiles({ id, path, profile }, age) {
    const serial = this.#serial++;
    const root = rootOf(profile);
    this.home.writeAsClient(
      `${dirname(path)}/${id}/tool-results/r${serial}.txt`,
      `result ${serial}.`,
      'side file',
      id,
      age,
    );
    this.home.writeAsClient(`${root}/file-history/${id}/v${serial}`, `checkpoint ${serial}.`, 'side file', id, age);
    // The client replaces a task's file whenever the task changes.
    fs.rmSync(this.home.path(root, `tasks/${id}/1.json`), { force: true });
    this.home.writeAsClient(`${root}/tasks/${id}/1.json`, `{"revision":${serial}}`, 'side file', id, age);
    const image = `${tempRootIn(this.temp)}/${basename(dirname(path))}/${id}/images/${serial}.png`;
    this.home.writeAsClient(image, `image ${serial}.`, 'temp file', id, age);
    const backup = `${root}/backups/.claude.json.backup.${1_700_000_000_000 + serial}`;
    this.home.writeAsClient(backup, `{"numStartups":${serial}}`, 'cache', undefined, age);
    const stamp = new Date(1_700_000_000_000 + serial).toISOString().replace(/[:.]/g, '-');
    for (const unowned of [
      `${root}/shell-snapshots/snapshot-bash-${serial}.sh`,
      `${root}/usage-data/facets/${serial}.json`,
      `${dirname(path)}/cloud-snapshots/${serial}.json`,
      `.cache/claude-cli-nodejs/${basename(dirname(path))}/mcp-logs-notes/${stamp}.jsonl`,
    ])
      this.home.writeAsClient(unowned, `${basename(dirname(unowned))} ${serial}.`, 'cache', undefined, age);
  }
}
