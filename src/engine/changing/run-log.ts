// One line of JSON for each real run, those that did nothing included. The audit log has the actions.
import { groupBy } from '../../model/collections.js';
import { attempt, EXIT } from '../../model/errors.js';
import type { Plan } from '../../model/plan.js';
import type { RunEnd } from '../../model/stored/last-run.js';
import { makeFolder, PRIVATE_FILE } from '../../system/durable-files.js';
import type { Change } from './change.js';
import { endOf, endOfError, isBusy } from './run-end.js';

const ROTATION = { maxsize: 1024 * 1024, maxFiles: 5, tailable: true };

export type Trigger = 'manual' | 'timer' | 'daemon';

interface Entry extends RunEnd {
  message: 'apply' | 'policy' | 'report';
  trigger: Trigger;
  [detail: string]: unknown;
}

export const runLogIn = (stateDir: string): string => `${stateDir}/run.log`;

/** Returns before the line is written, and never fails: a full disk must neither stall nor fail the run. */
export async function appendToRunLog(stateDir: string, entry: Entry): Promise<void> {
  const { createLogger, format, transports } = (await import('winston')).default;
  const time = new Date().toISOString();
  const ignore = (): void => undefined;
  attempt(() => {
    makeFolder(stateDir);
    const file = new transports.File({
      filename: runLogIn(stateDir),
      ...ROTATION,
      options: { flags: 'a', mode: PRIVATE_FILE },
    });
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- winston declares File as an interface
    const logger = createLogger({ format: format.json({ deterministic: false }), transports: [file] });
    logger.on('error', ignore);
    file.on('error', ignore).once('open', () => {
      logger.log({ time, level: entry.exitCode === EXIT.done ? 'info' : 'error', ...entry });
      logger.end();
    });
  });
}

/** Does a real `apply` through `run`, and logs its end. */
export async function logged(
  stateDir: string,
  trigger: Trigger,
  run: () => Promise<Change<Plan>>,
): Promise<Change<Plan>> {
  const started = performance.now();
  const log = (end: RunEnd, details?: object): Promise<void> =>
    appendToRunLog(stateDir, {
      message: 'apply',
      trigger,
      ...end,
      ...details,
      ms: Math.round(performance.now() - started),
    });
  try {
    const changed = await run();
    await log(endOf(changed), detailsOf(changed));
    return changed;
  } catch (error) {
    if (!isBusy(error)) await log(endOfError(error));
    throw error;
  }
}

function detailsOf({ work, execution }: Change<Plan>): object {
  const outcomes = groupBy(execution?.results ?? [], ({ outcome }) => outcome);
  return {
    run: execution?.run ?? null,
    sessions: work.decisions.length,
    actions: Object.fromEntries([...outcomes].map(([outcome, { length }]) => [outcome, length])),
    notices: [...(execution?.notices ?? []), ...work.notices].map(({ message }) => message),
  };
}
