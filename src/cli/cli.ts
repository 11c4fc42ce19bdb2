import { resolve } from 'node:path';
import { type Context, placesOf, policyAt, programAt } from '../engine/context.js';
import { attempt, EXIT, UserError } from '../model/errors.js';
import { expandHome } from '../model/paths.js';
import type { Environment, Places } from '../model/places.js';
import type { Policy } from '../model/policy.js';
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
    this.places = placesOf(env);
    this.terminal = new Terminal(env, realPathOf(this.places.home), () =>
      programAt(
        attempt(() => this.policyFile),
        this.places,
      ),
    );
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

  /** Lets Ctrl-C finish the action at hand. */
  stoppable(context: Context = this.context()): Context {
    return { ...context, signal: stopSignal() };
  }
}

/** Aborts at the first Ctrl-C. A second one ends the process at once, which is safe too. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => controller.abort());
  return controller.signal;
}
