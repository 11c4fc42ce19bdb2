import { homedir, hostname } from 'node:os';
import { resolve } from 'node:path';
import { type Context, policyAt } from '../engine/context.js';
import { EXIT, UserError } from '../model/errors.js';
import { expandHome } from '../model/paths.js';
import { type Environment, type Places, resolvePlaces } from '../model/places.js';
import type { Policy } from '../model/policy.js';
import { localHostName } from '../state/host-name.js';
import { realPathOf } from '../system/trees.js';
import { saveMemoryFor } from './limit-heap.js';
import { Terminal } from './terminal.js';

/** What a command has to work with. */
export class Cli {
  readonly places: Places;
  readonly terminal: Terminal;
  /** From `--policy`. */
  namedPolicy: string | undefined;
  exitCode: number = EXIT.done;

  constructor(readonly env: Environment) {
    const home = resolve(env.HOME || homedir());
    const places = resolvePlaces(env, {
      home,
      host: hostname(),
      localHost: localHostName(),
      os: process.platform === 'darwin' ? 'macos' : 'linux',
    });
    // The executor takes a link on the way to a path for an intruder, so these are given without any.
    this.places = { ...places, dataDir: realPathOf(places.dataDir), stateDir: realPathOf(places.stateDir) };
    this.terminal = new Terminal(env, realPathOf(home));
  }

  /** The policy file that was asked for by flag or variable. */
  get policyFile(): string | undefined {
    const named = this.namedPolicy ?? (this.env.SESSIONCTL_POLICY || undefined);
    if (named === '') throw new UserError('--policy needs the path of a file');
    return named === undefined ? undefined : this.path(named);
  }

  /** A path that the user typed. */
  path(typed: string): string {
    return resolve(expandHome(typed, this.places.home));
  }

  /** Loads the policy; without one, the defaults. */
  context(policy: Policy = policyAt(this.policyFile, this.places)): Context {
    return { places: this.places, policy, progress: this.terminal.progress, onListed: saveMemoryFor };
  }

  /** For commands that mean nothing without a policy. */
  contextWithPolicy(): Context {
    const context = this.context();
    if (context.policy.file === undefined) throw new UserError('there is no policy yet: "sessionctl init" writes one');
    return context;
  }

  /** Lets Ctrl-C finish the action at hand. A second one ends the process at once, which is safe too. */
  stoppable(context: Context): Context {
    const controller = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => controller.abort());
    return { ...context, signal: controller.signal };
  }
}
