import { PolicyError } from '../../policy/problems.js';
import { keepBeating } from '../../schedule/heartbeat.js';
import { forgetChore } from '../../state/chores.js';
import { policyAt } from '../context.js';
import { requireSchedule } from '../unattended/agenda.js';
import { runTick, type Tick } from '../unattended/tick.js';

/** Runs a tick every minute, until the tick's signal stops it. */
export async function daemon(tick: Tick, onStart?: () => void): Promise<void> {
  try {
    requireSchedule(policyAt(tick.policyFile, tick.places));
  } catch (error) {
    // A faulty policy may be mended while the daemon runs. The first beat reports it, even if an earlier tick has.
    if (!(error instanceof PolicyError)) throw error;
    forgetChore(tick.places.stateDir, 'policy');
  }
  onStart?.();
  await keepBeating(() => runTick(tick).catch(tick.showError), tick.signal);
}
