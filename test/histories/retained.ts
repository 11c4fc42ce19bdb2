// The model of a retain rule and of pins: the files that they matched at some `apply`, and have matched ever since.
import { statSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import * as assert from 'uvu/assert';
import { rootOf, VAULT } from '../support/home.js';
import { projectsIn } from './client.js';

/** A stub has no name of its own. A project's rule holds for every folder that the session has been filed under. */
function matches(promise, text) {
  if (promise?.named) return text.includes('custom-title');
  return projectsIn(text).some((project) => promise?.project === `~/${project}`);
}

export class Retained {
  /** `{ transcript, path, text }`, by session and path from the home. */
  #files = new Map();
  #promise;
  pins = new Set();

  constructor(home, client) {
    Object.assign(this, { home, client });
  }

  promise(promise) {
    this.#promise = promise;
    this.forget((transcript) => !this.#isKept(transcript));
  }

  unpin(id) {
    this.pins.delete(id);
    this.forget((transcript) => !this.#isKept(transcript));
  }

  forget(isLetGo) {
    for (const [key, { transcript }] of this.#files) if (isLetGo(transcript)) this.#files.delete(key);
  }

  /** The files in the profiles that the rule matches in this picture. */
  matchedIn({ files, ledger }) {
    return this.#transcripts().flatMap((transcript) => {
      const root = `${this.home.path(rootOf(transcript.profile))}/`;
      const isItsOwn = ([path, text]) => {
        const entry = path.startsWith(root) && ledger.find(text);
        // The client replaces a task's file, and only its newest text is kept.
        if (!entry || !entry.ids.has(transcript.id) || path.startsWith(`${root}tasks/`)) return false;
        // A paste belongs to a line of the history. The transcript has its text too.
        if (entry.role === 'cache') return false;
        return entry.role !== 'transcript' || path === transcript.path;
      };
      return [...files].filter(isItsOwn).map(([path, text]) => ({ transcript, path, text }));
    });
  }

  note(matched) {
    for (const file of matched) this.#files.set(`${file.transcript.id} ${relative(this.home.dir, file.path)}`, file);
  }

  /** The trash does not count: what is there is on its way out. `look` takes a picture of the disk. */
  assertKept(look) {
    if (this.#files.size === 0) return;
    const { files, trash } = look();
    const kept = [...files].filter(([path]) => !path.startsWith(trash));
    for (const { path, text } of this.#files.values())
      assert.ok(
        kept.some(([, held]) => held.startsWith(text)),
        `a retained file is lost: ${path}`,
      );
  }

  /** Unless it has other work, a safety copy is a hard link in the same project folder as its transcript. */
  assertLinked({ files }) {
    for (const { profile, path, text } of this.#transcripts()) {
      const projects = this.home.path(VAULT, profile, 'projects');
      for (const [copy, held] of files) {
        if (basename(copy) !== basename(path) || dirname(dirname(copy)) !== projects || !text.startsWith(held))
          continue;
        assert.ok(basename(dirname(copy)) === basename(dirname(path)), `a safety copy did not follow: ${copy}`);
        assert.ok(statSync(copy).ino === statSync(path).ino, `a safety copy is not linked: ${copy}`);
      }
    }
  }

  #transcripts() {
    return this.client.transcripts().filter((transcript) => this.#isKept(transcript));
  }

  #isKept({ id, text }) {
    return this.pins.has(id) || (this.#promise !== undefined && matches(this.#promise, text));
  }
}
