import { readerOf, wholeReadingOf } from '../../agents/index.js';
import { attempt } from '../../model/errors.js';
import type { FileInfo } from '../../model/files.js';
import { scanTranscript } from '../incremental-scan.js';
import { grepTools } from '../search/grep-tools.js';
import { indexLines } from '../search/line-index.js';
import { writeSegments } from '../search/write-segments.js';
import { pagesWithClues } from '../secrets/file-pages.js';
import { writeUsage } from '../usage/records.js';
import { tryToMakePack } from '../vault/make-pack.js';
import { conditionOfPack } from '../vault/pack-notes.js';

/** The work that can be spread over threads. Inputs and results are plain data. */
const JOBS = {
  scan: scanTranscript,
  readWhole: ({ path, size }: FileInfo) => attempt(() => wholeReadingOf(path, size)),
  pack: tryToMakePack,
  checkPack: conditionOfPack,
  damage: (file: FileInfo) => readerOf(file.path).findDamage(file),
  lines: indexLines,
  segments: writeSegments,
  grepTools,
  secrets: pagesWithClues,
  usage: writeUsage,
};

export type JobName = keyof typeof JOBS;
export type InputOf<N extends JobName> = Parameters<(typeof JOBS)[N]>[0];
export type ResultOf<N extends JobName> = ReturnType<(typeof JOBS)[N]>;

export interface Batch<N extends JobName = JobName> {
  job: N;
  inputs: readonly InputOf<N>[];
  /** Shared by all threads: the index of the next input that nobody has taken. */
  next: Int32Array;
}

/** Does inputs until none is left, and returns its results with their indexes. */
export function work<N extends JobName>(
  { job, inputs, next }: Batch<N>,
  onTake?: (index: number) => void,
): [number, ResultOf<N>][] {
  const run = JOBS[job] as (input: InputOf<N>) => ResultOf<N>;
  const results: [number, ResultOf<N>][] = [];
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const input = inputs[index];
    if (input === undefined) return results;
    onTake?.(index);
    results.push([index, run(input)]);
  }
}
