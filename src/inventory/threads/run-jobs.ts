import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { type Batch, type InputOf, type JobName, type ResultOf, work } from './jobs.js';

/** Below this, starting a thread takes longer than it saves. */
const BYTES_PER_THREAD = 64 * 1024 * 1024;
/** Each thread costs about 20 MB. */
const MOST_THREADS = 3;

/** The results in the order of the inputs. `bytes` is how much they have to read. */
export async function runJobs<N extends JobName>(
  job: N,
  inputs: readonly InputOf<N>[],
  bytes: number,
  onProgress?: (done: number, total: number) => void,
): Promise<ResultOf<N>[]> {
  const batch: Batch<N> = { job, inputs, next: new Int32Array(new SharedArrayBuffer(4)) };
  const threads = Math.min(MOST_THREADS, availableParallelism(), inputs.length, Math.ceil(bytes / BYTES_PER_THREAD));
  const others = threads > 1 ? await startWorkers(batch, threads - 1) : [];
  const own = work(batch, (index) => onProgress?.(index, inputs.length));
  const results = new Array<ResultOf<N>>(inputs.length);
  for (const share of [own, ...(await Promise.all(others))])
    for (const [index, result] of share) results[index] = result;
  if (inputs.length > 0) onProgress?.(inputs.length, inputs.length);
  return results;
}

async function startWorkers<N extends JobName>(
  batch: Batch<N>,
  amount: number,
): Promise<Promise<[number, ResultOf<N>][]>[]> {
  const { Worker } = await import('node:worker_threads');
  return Array.from({ length: amount }, async () => {
    const options = { workerData: batch, resourceLimits: { maxYoungGenerationSizeMb: 4 } };
    const [share] = (await once(new Worker(new URL('worker.js', import.meta.url), options), 'message')) as [
      [number, ResultOf<N>][],
    ];
    return share;
  });
}
