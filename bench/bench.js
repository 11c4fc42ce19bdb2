// What a row works with: the options, and stores and homes that are made when a row first asks for them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { copy, remove, write } from './files.js';
import { Home } from './home.js';
import { HOUR, makeLivedIn } from './lived-in.js';
import { run, sideBySide } from './measure.js';
import { copiedStore, fingerprint, generatedStore, realShaped, Store } from './stores.js';

export const APPLY = ['apply', '--allow-over-limit'];
export const DRY_RUN = [...APPLY, '--dry-run'];

export class Bench {
  #made = new Map();

  /** `scratch` is removed after the run. */
  constructor(options, scratch) {
    Object.assign(this, { options, scratch });
    this.hasOneStore = options.store !== undefined || options.sessions !== undefined;
    this.examplePolicy = readFileSync(`${dirname(options.cli)}/../policies.example.yaml`, 'utf8');
  }

  once(key, make) {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key);
  }

  /** With `seconds: 0` each job runs exactly once. */
  time(jobs, seconds = 6) {
    return sideBySide(jobs, { seconds, cpu: this.options.cpu, rounds: seconds === 0 ? 1 : this.options.rounds });
  }

  /** The recipe's store, unless the command line names one for all rows. */
  store(recipe) {
    const { store, sessions, keep } = this.options;
    if (store !== undefined) return this.once('given', () => copiedStore(store, `${this.scratch}/given`));
    const chosen = sessions === undefined ? recipe : realShaped(sessions);
    return this.once(chosen.name, () => generatedStore(keep, chosen));
  }

  emptyHome(dir = mkdtempSync(`${this.scratch}/home-`)) {
    return new Home(dir, this.options.cli).setPolicy(this.examplePolicy);
  }

  /** Its profile is a link to the store, so it is only for commands that change nothing. */
  linkedHome(store) {
    const home = this.emptyHome();
    symlinkSync(store.profile, home.profile);
    return home;
  }

  copiedHome(store, dir) {
    const home = this.emptyHome(dir);
    copy(store.profile, home.profile);
    return home;
  }

  /** A copy of the lived-in home, brought up to today. The store is made from `--store` once, and then kept. */
  livedIn(name = 'reading') {
    const { store: real, keep, cli } = this.options;
    const folder = `${keep}/lived-in`;
    return this.once(`lived-in ${name}`, () => {
      if (!existsSync(`${folder}/complete`)) {
        if (real === undefined) throw new Error('pass --store with a profile of real transcripts');
        makeLivedIn(real, folder, cli);
      }
      const dir = `${this.scratch}/lived-in-${name}`;
      // Unlike `copy`, this keeps the hard links between the profile and the vault.
      execFileSync('cp', ['-a', name === 'reading' ? `${folder}/home` : this.livedIn().home.dir, dir]);
      const home = new Home(dir, cli).setPolicy(readFileSync(`${dirname(cli)}/../presets/cautious.yaml`));
      run(home.sessionctl(['apply'], { timeout: HOUR }));
      return { home, store: new Store(folder) };
    });
  }

  /** A copy after the policy has been applied, with its backup, vault and cache. It is kept beside the store. */
  settledHome(store, policy = this.examplePolicy) {
    const dir = `${store.folder}/settled-${fingerprint(this.options.cli + policy)}`;
    return this.once(dir, () => {
      const isKept = existsSync(`${dir}/complete`);
      if (!isKept) remove(dir);
      const home = (isKept ? this.emptyHome(dir) : this.copiedHome(store, dir)).setPolicy(policy);
      // The build at that path may have changed since the last run.
      home.forgetCache();
      run(home.sessionctl(APPLY));
      run(home.sessionctl(DRY_RUN));
      write(`${dir}/complete`, '');
      return home;
    });
  }
}
