import { sumBy } from '../../../model/collections.js';
import type { Tree } from '../../../model/files.js';
import type { Probes } from '../../../model/inventory.js';
import { MEMORY_INDEX } from '../slots.js';
import { type MemoryMerge, MemoryMerger } from './project-memory.js';

/** A file that an earlier import put beside ours is not replaced either: the next one gets a number. */
export function importMemory(sources: readonly Tree[], path: string, probes: Probes, number = 1): MemoryMerge {
  const treeAt: Probes['treeAt'] = (at) => sources.find((it) => it.path === at) ?? probes.treeAt(at);
  const merger = new MemoryMerger({ ...probes, treeAt });
  const merges = sources.map((it, at) =>
    merger.merge(it.path, path, number + at === 1 ? 'import' : `import-${number + at}`),
  );
  const steps = merges.flatMap((it) => it.steps);
  const replaces = steps.some((step) => step.op === 'trash' && step.path !== `${path}/${MEMORY_INDEX}`);
  if (replaces) return importMemory(sources, path, probes, number + 1);
  return { steps, bytes: sumBy(merges, ({ bytes }) => bytes), changes: merges.flatMap(({ changes }) => changes) };
}
