import type { Reading } from '../agents/reading.js';

/** A reading, with what tells whether its file is still the same. */
export interface Scanned {
  version: string;
  size: number;
  /** Of the file's two ends. It starts with `+` when the last line is whole, so that the reading can be continued. */
  fingerprint: string;
  reading: Reading;
}

export type ScanResult = Scanned | { problem: string };
