// How far a run has come, in bytes, so that one large session shows progress too.
import { sumBy } from '../model/collections.js';
import type { Action } from '../model/plan.js';
import type { Progress } from '../model/stored/saved-state.js';

export type OnBytes = (bytes: number) => void;

export class Meter {
  private readonly total: number;
  private ended = 0;
  /** Of actions that have not ended. */
  private drafted = 0;

  constructor(
    actions: readonly Action[],
    private readonly progress: Progress | undefined,
  ) {
    this.total = sumBy(actions, ({ bytes }) => bytes);
  }

  readonly add: OnBytes = (bytes) => {
    this.drafted += bytes;
    this.progress?.('Applying', Math.min(this.ended + this.drafted, this.total), this.total, 'bytes');
  };

  end({ bytes }: Action): void {
    this.ended += bytes;
    this.add(-Math.min(bytes, this.drafted));
  }
}
