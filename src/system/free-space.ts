import { statfsSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../model/errors.js';

/** The free bytes of the disk that a path is on, or would be made on. Undefined when the disk does not say. */
export function roomAt(path: string): number | undefined {
  const disk = attempt(() => statfsSync(path));
  if (!disk) return path === '/' ? undefined : roomAt(dirname(path));
  return disk.blocks > 0 ? disk.bavail * disk.bsize : undefined;
}
