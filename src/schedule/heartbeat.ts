// node-cron only gives the pulse. What is due is decided elsewhere, since node-cron reads cron fields in its own way.
import { once } from 'node:events';

const CLOCK_CHECK = 5000;

/** Calls `beat` now, every minute, and after a suspend; never twice at once. Ends once `signal` has stopped it and the last beat is over. */
export async function keepBeating(beat: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
  const { schedule } = await import('node-cron');
  let current: Promise<unknown> | undefined;
  const pulse = (): void => {
    current ??= beat().finally(() => (current = undefined));
  };
  const task = schedule('* * * * *', pulse, { timezone: 'UTC', suppressMissedWarning: true });
  task.on('execution:missed', pulse);

  // node-cron waits for a minute of the wall clock, which is years away once the clock has been set back by years.
  const skew = (): number => Date.now() - performance.now();
  let known = skew();
  const watch = setInterval(() => {
    if (Math.abs(skew() - known) < CLOCK_CHECK) return;
    known = skew();
    void task.stop();
    void task.start();
    pulse();
  }, CLOCK_CHECK);

  pulse();
  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(watch);
  await task.destroy();
  await current;
}
