// A home of the benchmark's own, and the jobs that run in it.
import { chmodSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { remove, write } from './files.js';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** All that a job finds on its PATH, besides a stand-in for the client. */
const PROGRAMS = ['git', 'gzip', 'ps', 'rg', 'scutil', 'zstd'];

export class Home {
  constructor(dir, cli) {
    Object.assign(this, { dir, cli, profile: `${dir}/.claude` });
    const [tmp, bin] = [`${dir}/tmp`, `${dir}/bin`];
    this.env = { HOME: dir, TMPDIR: tmp, CLAUDE_CODE_TMPDIR: tmp, SESSIONCTL_SYSTEM_ROOT: `${dir}/system`, PATH: bin };
    for (const folder of [tmp, `${dir}/.claude-profiles/work/projects`]) mkdirSync(folder, { recursive: true });
    remove(bin);
    write(`${bin}/claude`, '#!/bin/sh\n');
    chmodSync(`${bin}/claude`, 0o700);
    for (const name of PROGRAMS) {
      const folder = process.env.PATH.split(delimiter).find((it) => existsSync(`${it}/${name}`));
      if (folder) symlinkSync(`${folder}/${name}`, `${bin}/${name}`);
    }
  }

  setPolicy(text) {
    write(`${this.dir}/.config/sessionctl/policies.yaml`, text);
    return this;
  }

  forgetCache = () => remove(`${this.dir}/.cache`);

  job = (command, options) => ({ command, cwd: this.dir, env: this.env, ...options });

  nodeJob(args, { node = process.execPath, ...options } = {}) {
    return this.job([node, '--require', beside('report-peak.cjs'), ...args], options);
  }

  sessionctl = (args, options) => this.nodeJob([this.cli, ...args], options);
  /** With the clock that many days ahead. */
  onNight = (night, args) =>
    this.nodeJob(['--import', beside('../test/support/shift-clock.js'), this.cli, ...args], {
      env: { ...this.env, SHIFT_CLOCK_MS: `${night * 86_400_000}` },
    });

  library = (work) => this.nodeJob([beside('library.js'), `${dirname(this.cli)}/index.js`, work]);
}
