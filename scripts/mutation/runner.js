// One process that runs tests, started anew whenever a mutant hangs or crashes it.
import { fork } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PATIENCE_MS = 60_000;
/** How much more often than usual a mutant may be reached before that counts as an endless loop. */
const LOOP_FACTOR = 100;

export class Runner {
  #bundles;
  #child;
  // Mutated code removes the wrong files, so it gets a home and a working directory of its own.
  #scratch = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'sessionctl-mutation-'));

  constructor(bundles) {
    this.#bundles = bundles;
  }

  /** Runs every test without a mutant, and says how long it took and which mutants it reached. */
  async cover() {
    const reply = await this.#ask({}, 15 * PATIENCE_MS);
    if (!reply?.tests) throw new Error(`the tests fail without any mutant: ${reply?.failure ?? 'their process died'}`);
    return reply.tests;
  }

  async test(mutant, tests) {
    const trials = tests.map(({ bundle, index, hits }) => ({
      bundle,
      index,
      limit: LOOP_FACTOR * (hits[mutant] + 10),
    }));
    const usual = tests.reduce((sum, { ms }) => sum + ms, 0);
    const attack = () => this.#ask({ mutant, trials }, PATIENCE_MS + 10 * usual);
    const reply = await attack();
    if (reply && !reply.isSpoilt) return reply;
    // An earlier mutant may be to blame, so only a fresh process has the last word.
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
    return (await attack()) ?? { status: 'timeout' };
  }

  stop() {
    this.#child?.kill('SIGKILL');
    rmSync(this.#scratch, { recursive: true, force: true });
  }

  /** Undefined when the process died, or was ended for taking too long. */
  #ask(request, patience) {
    const child = (this.#child ??= this.#start());
    return new Promise((resolve) => {
      const timer = setTimeout(() => child.kill('SIGKILL'), patience);
      const settle = (reply) => {
        clearTimeout(timer);
        child.removeAllListeners('message').removeAllListeners('exit');
        if (!reply) this.#child = undefined;
        resolve(reply);
      };
      child.on('message', settle).on('exit', () => settle());
      child.send(request);
    });
  }

  #start() {
    const child = fork(new URL('worker.js', import.meta.url), {
      cwd: this.#scratch,
      env: { PATH: process.env.PATH, HOME: this.#scratch, TMPDIR: this.#scratch, NO_COLOR: '1' },
      execArgv: ['--import', import.meta.resolve('tsx'), '--max-old-space-size=1024'],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.send({ bundles: this.#bundles });
    return child;
  }
}
