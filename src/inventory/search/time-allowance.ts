// Stops a pattern such as `(a+)+$`, whose time doubles with each letter.
import { createContext, Script } from 'node:vm';
import { isRecord, once } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';

const RESERVE_MS = 4000;
/** An ordinary pattern is some hundred times faster than this, and one that starts with `.*` a few times. */
const MS_PER_CHARACTER = 0.002;

export class TooSlow extends UserError {
  constructor() {
    super(
      'the search was stopped, because its pattern takes too long to match. ' +
        'Leave out any repetition inside another, as in (a+)+, and any .* at its start.',
    );
  }
}

/** Only a script can be interrupted in the middle of a match. */
const runner = once(() => ({ script: new Script('work()'), context: createContext() }));

/** The time that one thread may spend on matching. It grows with the text, so a large store does not use it up. */
export class TimeAllowance {
  private reserve = RESERVE_MS;

  get isUsedUp(): boolean {
    return this.reserve <= 0;
  }

  /** Throws `TooSlow` if the work on so many characters takes longer than is left. */
  spend(characters: number, work: () => void): void {
    const timeout = Math.ceil(this.reserve + characters * MS_PER_CHARACTER);
    const { script, context } = runner();
    const start = performance.now();
    try {
      script.runInContext(Object.assign(context, { work }), { timeout });
      this.reserve = Math.max(1, Math.min(RESERVE_MS, timeout - (performance.now() - start)));
    } catch (error) {
      // The error is of the script's context, so it is no instance of our `Error`.
      if (!isRecord(error) || error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      this.reserve = 0;
      throw new TooSlow();
    }
  }
}
