import type { Hit } from './found.js';

export interface DemoFacts {
  home: string;
  /** The script that runs a command there. */
  launcher: string;
  /** A second policy, with every kind of rule. */
  example: string;
  /** What it looked for, and found. */
  words: readonly string[];
  hits: readonly Hit[];
}
