import { attempt } from '../../../model/errors.js';
import type { FileInfo } from '../../../model/files.js';
import { linesOf, parseLine } from '../../json-lines.js';
import type { Damage } from '../../reading.js';

/** Parses every line. Undefined when the file cannot be read. */
export function findDamage({ path, size }: FileInfo): Damage | undefined {
  return attempt(() => {
    let badLines = 0;
    let bytes = 0;
    for (const line of linesOf(path, size)) {
      bytes += line.length + 1;
      if (!parseLine(line) && line.toString('latin1').trim() !== '') badLines++;
    }
    return { badLines, hasGaps: size - bytes > MOST_BLANK_LINES };
  });
}

const MOST_BLANK_LINES = 16;
